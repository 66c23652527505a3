/* Takes the steps of an order, and writes the journal that harness/journal.rs describes. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "harness.h"
#include "wire.h"

#include "stops.h"

enum { FUNCTION = 0, PUT = 4, WRITTEN = 5, PRINTED = 6, LAST_PRINTED = 1000 };

extern struct grader_function grader_functions[];

static struct grader_value names;

/* The contents of a file, or null. `read` and `open` are names that a student may have taken. */
static char *contents(const char *name, long *size) {
    struct stat about;
    int file = openat(AT_FDCWD, name, O_RDONLY);
    if (file < 0 || fstat(file, &about) != 0) return 0;
    char *bytes = reserve(about.st_size + 1);
    long step = 1;
    for (*size = 0; *size < about.st_size && step > 0; *size += step > 0 ? step : 0) {
        step = syscall(SYS_read, file, bytes + *size, about.st_size - *size);
    }
    syscall(SYS_close, file);
    return bytes;
}

static const struct grader_function *function_named(struct grader_value *spellings) {
    for (long place = 0; place < spellings->count; place++) {
        for (const struct grader_function *function = grader_functions; function->name; function++) {
            if (are_equal(function->name, spellings->items[place].text)) return function;
        }
    }
    return 0;
}

void grader_returned(int is_used) {
    if (is_used && unreturned_at) {
        grader_line = unreturned_at;
        find("no-return", "");
    }
    is_reading_answer = 1;
    grader_choose(0);
}

/* Leaves the answer in text 0. Returns false if the function cannot take these arguments. */
static int take_step(long target, struct grader_value *spellings, struct grader_value *given) {
    const char *file = spellings->items[0].text;
    for (long text = 0; text <= 2 * given->count; text++) grader_choose(text);
    grader_choose(0);
    if (target == FUNCTION) {
        called = function_named(spellings);
        if (!called->call || called->arguments != given->count) return 0;
        grader_line = depth = is_reading_answer = unreturned_at = 0;
        choose_junk(given);
        called->call(given);
        fflush(stdout);
    } else if (target == PUT) {
        unlinkat(AT_FDCWD, file, 0);
        FILE *out = given->items[0].mark == 'n' ? 0 : fopen(file, "w");
        if (out) fwrite(given->items[0].text, 1, given->items[0].count, out), fclose(out);
        grader_put_nothing();
    } else if (target == WRITTEN) {
        long size;
        fflush(0);
        char *bytes = contents(file, &size);
        bytes ? grader_put_text(bytes, size) : grader_put_nothing();
    } else {
        grader_put_text(printed.bytes, printed.length);
        printed.length = 0;
        asks_printed = 1;
    }
    return 1;
}

static int has_changed(long place) {
    struct text *before = &texts[(2 * place + 1) % MOST_TEXTS], *after = &texts[(2 * place + 2) % MOST_TEXTS];
    return before->length > 0 && !are_equal(before->bytes, after->bytes);
}

static void add_answer(long arguments, int is_last) {
    long changes = 0;
    add("A ");
    add(texts[0].length < MOST_BYTES / 2 ? texts[0].bytes : "x ");
    add("i0 ");
    for (long place = 0; place < arguments; place++) changes += has_changed(place);
    changes ? add_number('<', 0, changes) : grader_put_nothing();
    for (long place = 0; place < arguments; place++) {
        if (has_changed(place)) add_number('i', 0, place), add(texts[(2 * place + 2) % MOST_TEXTS].bytes);
    }
    long shown = is_last && texts[0].bytes[0] == 'n' ? printed.length : 0;
    shown = shown < LAST_PRINTED ? shown : LAST_PRINTED;
    grader_put_text(printed.bytes + printed.length - shown, shown);
}

/* The steps that are not taken must still be read. */
static void run_case(int is_defined, long limit) {
    struct grader_value *first_free = free_values;
    printed.length = case_time = asks_printed = 0;
    for (long left = next_value().whole; left > 0; left--) {
        long target = next_value().whole;
        next_value();
        struct grader_value *spellings = &names.items[next_value().whole], given = next_value();
        if (!is_defined) continue;
        case_limit = limit;
        int fits = take_step(target, spellings, &given);
        case_limit = 0;
        chosen = &line;
        if (fits) {
            add_answer(given.count, left == 1);
        } else {
            add("F sunfit ");
            grader_put_text(called->prototype, length_of(called->prototype));
            add("[0");
        }
        record();
    }
    free_values = first_free;
}

int main(void) {
    long size, count = 0;
    journal = openat(AT_FDCWD, ".journal", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (journal < 0 || !(order = contents(".order", &size))) return 1;
    free_values = reserve(size / 2 * sizeof *free_values + 1);
    next_value();
    files = next_value();
    names = next_value();
    watch();
    while (grader_functions[count].name) count++;
    add("L ");
    add_number('[', 0, count);
    for (long at = 0; at < count; at++) grader_put_text(grader_functions[at].name, length_of(grader_functions[at].name));
    record();
    for (long jobs = next_value().whole; jobs > 0; jobs--) {
        long number = next_value().whole, each = next_value().whole;
        job_limit = next_value().whole;
        job_time = 0;
        struct grader_value needs = next_value();
        int is_defined = 1;
        for (long at = 0; at < needs.count; at++) is_defined &= function_named(&names.items[needs.items[at].whole]) != 0;
        add("J ");
        add_number('i', 0, number);
        record();
        for (long cases = next_value().whole; cases > 0; cases--) run_case(is_defined, each);
    }
    add("D");
    record();
    _exit(0);
}
