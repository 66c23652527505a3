/* Ends the process when a call cannot go on, after the journal has been told why and where. */

enum { LINES_PER_FILE = 1000000, MOST_FRAMES = 1 << 20, SHOWN_FRAMES = 40, DEEP = 2000 };
enum { MOST_PRINTED = 1 << 20, TICK_MS = 20 };

volatile int grader_line;
/* The place of each call that has not returned. A tick may come between any two writes. */
static volatile int *frames, depth;
static int journal, is_reading_answer;
/* Whether the case in hand has asked what it printed, and so may ask again. */
static int asks_printed;
static struct grader_value files;
static struct text printed;
static const struct grader_function *called;
/* In milliseconds of CPU time. */
static volatile long case_time, job_time, case_limit, job_limit;

void __cyg_profile_func_enter(void *function, void *caller) {
    (void) function, (void) caller;
    if (frames) frames[depth % MOST_FRAMES] = grader_line, depth++;
}

void __cyg_profile_func_exit(void *function, void *caller) {
    (void) function, (void) caller;
    if (depth > 0) grader_line = frames[(depth - 1) % MOST_FRAMES], depth--;
}

static void record(void) {
    add_byte(&line, '\n');
    for (long done = 0, step; done < line.length; done += step) {
        if ((step = syscall(SYS_write, journal, line.bytes + done, line.length - done)) <= 0) _exit(1);
    }
    line.length = 0;
}

/* The innermost and the outermost frames go at the end of the line. */
static void quit(void) {
    int count = depth < SHOWN_FRAMES ? depth + 1 : SHOWN_FRAMES;
    add_number('[', 0, count);
    for (int at = 0; at < count; at++) {
        int frame = at < SHOWN_FRAMES / 2 ? depth - at : count - 1 - at;
        int place = at == 0 ? grader_line : frames[frame % MOST_FRAMES];
        const char *file = grader_item(&files, place / LINES_PER_FILE)->text;
        grader_put_text(file, file ? length_of(file) : 0);
        line.length--;
        add_number(':', 0, place % LINES_PER_FILE);
    }
    add("\nQ");
    record();
    _exit(0);
}

static void begin_last_line(const char *start) {
    case_limit = 0;
    chosen = &line;
    line.length = 0;
    if (asks_printed && printed.length < MOST_PRINTED) {
        add("P ");
        grader_put_text(printed.bytes, printed.length);
        record();
    }
    add(start);
}

static void stop(const char *how) {
    begin_last_line("X ");
    grader_put_text(how, length_of(how));
    quit();
}

static void find(const char *id, const char *detail) {
    begin_last_line("F ");
    grader_put_text(id, length_of(id));
    grader_put_text(detail, length_of(detail));
    quit();
}

void grader_unfit(void) {
    find("unfit", called->prototype);
}

int grader_unset(const char *variable) {
    find("unset", variable);
    return 0;
}

/* Where the function under test has ended with no `return`. A helper may, if nothing uses its value. */
static int unreturned_at;

void grader_no_return(void *value, unsigned long bytes) {
    /* The first call under way is the harness's own. */
    if (depth == 2) unreturned_at = grader_line;
    grader_spoil(value, bytes);
}

void grader_undefined(const char *function) {
    find("undefined", function);
}

const char *__asan_default_options(void) {
    return "detect_leaks=0:verify_asan_link_order=0:symbolize=0:handle_segv=0:handle_sigbus=0:"
           "handle_sigfpe=0:use_sigaltstack=0:detect_stack_use_after_return=0:malloc_context_size=0:"
           "allocator_may_return_null=1:max_malloc_fill_size=16777216:quarantine_size_mb=16";
}

const char *__asan_get_report_description(void) __attribute__((weak));

static int has(const char *text, const char *part) {
    for (; *text; text++) {
        long at = 0;
        while (part[at] && part[at] == text[at]) at++;
        if (!part[at]) return 1;
    }
    return 0;
}

void __asan_on_error(void) {
    const char *kind = __asan_get_report_description();
    if (has(kind, "use-after-scope") || has(kind, "use-after-return")) find("local-address", "");
    if (has(kind, "free")) find("freed-memory", "");
    if (is_reading_answer) find("bad-answer", "");
    find(has(kind, "flow") ? "out-of-bounds" : "bad-pointer", "");
}

void __ubsan_handle_out_of_bounds_abort(void *data, void *index) {
    (void) data, (void) index;
    find("out-of-bounds", "");
}

static void on_signal(int signal) {
    if (signal == SIGFPE) find("zero-division", "");
    if (signal == SIGABRT) find("aborted", "");
    find(depth > DEEP ? "recursion" : is_reading_answer ? "bad-answer" : "bad-pointer", "");
}

static void on_tick(int signal) {
    (void) signal;
    if (!case_limit) return;
    if ((case_time += TICK_MS) > case_limit) stop(printed.length < MOST_PRINTED ? "timeout" : "flood");
    if ((job_time += TICK_MS) > job_limit) stop("slow");
}

static void on_exit_call(void) {
    stop("exit");
}

static ssize_t on_input(void *cookie, char *bytes, size_t room) {
    (void) cookie, (void) bytes, (void) room;
    stop("input");
    return 0;
}

static ssize_t on_output(void *cookie, const char *bytes, size_t count) {
    for (size_t at = 0; cookie && at < count && printed.length < MOST_PRINTED; at++) add_byte(&printed, bytes[at]);
    return (ssize_t) count;
}

static void watch(void) {
    frames = reserve(MOST_FRAMES * sizeof *frames);
    stack_t stack = {.ss_sp = reserve(1 << 18), .ss_size = 1 << 18};
    sigaltstack(&stack, 0);
    int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF};
    for (size_t at = 0; at < sizeof signals / sizeof *signals; at++) {
        struct sigaction action = {.sa_handler = signals[at] == SIGPROF ? on_tick : on_signal};
        action.sa_flags = SA_ONSTACK | SA_RESTART;
        sigaction(signals[at], &action, 0);
    }
    struct itimerval timer = {{0, TICK_MS * 1000}, {0, TICK_MS * 1000}};
    setitimer(ITIMER_PROF, &timer, 0);
    atexit(on_exit_call);
    stdin = fopencookie(0, "r", (cookie_io_functions_t){.read = on_input});
    stdout = fopencookie(&printed, "w", (cookie_io_functions_t){.write = on_output});
    stderr = fopencookie(0, "w", (cookie_io_functions_t){.write = on_output});
}
