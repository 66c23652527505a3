package grader;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Takes the steps of an order, and writes the journal that harness/journal.rs describes. */
public final class Harness extends Thread {
    private static final int FUNCTION = 0, NEW = 1, METHOD = 2, ATTRIBUTE = 3, PUT = 4, WRITTEN = 5;
    private static final int MOST_PRINTED = 1 << 20;
    /** What Java throws by itself in a line of the program. */
    private static final String FAULTS = "NullPointerException: (Cannot .*)?|ArithmeticException: / by zero"
            + "|ArrayIndexOutOfBoundsException: Index .*|ClassCastException: class .*"
            + "|(NegativeArraySize|ArrayStore)Exception: .*";
    /** Endless recursion takes long to show, so a job does not wait for it in every case. */
    private static final int MOST_RUNAWAYS = 50;
    /** Milliseconds between two looks at the time that a case has taken. */
    private static final int TICK = 20;

    private static Harness harness;

    private final OutputStream journal = new FileOutputStream(".journal");
    private final StringBuilder unwritten = new StringBuilder();
    private final Order order = new Order(Loader.read(new File(".order")));
    private final List<List<Object>> names = new ArrayList<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private Throwable failedLoading;
    private Calls calls;
    private int runaways;
    /** The line of a stop that the student's code has met, which no `catch` of theirs undoes. */
    private volatile String stop;
    /** The numbers of the case and the job in hand, and their limits in milliseconds. */
    private volatile int caseNumber, job = -1, each, all;

    private Harness() throws IOException {
        super(null, null, "main", 16 << 20);
    }

    public static void main(String[] arguments) throws Exception {
        harness = new Harness();
        harness.start();
        harness.watch();
    }

    /** Takes the place of System.exit. */
    public static void exit(int status) {
        throw harness.stopped("exit");
    }

    private Error stopped(String how) {
        Error error = new Error(how);
        stop = stop != null ? stop : "X s" + how + " " + frames(error.getStackTrace());
        return error;
    }

    /** Ends the process when a case or a job has used up its CPU time. */
    private void watch() throws Exception {
        Object clock = new Object();
        long caseBegan = -1, jobBegan = -1;
        for (int seenCase = -1, seenJob = -1, caseTicks = 0, jobTicks = 0; isAlive(); caseTicks++, jobTicks++) {
            synchronized (clock) {
                clock.wait(TICK);
            }
            if (seenCase != caseNumber) {
                seenCase = caseNumber;
                caseTicks = 0;
                caseBegan = -1;
            }
            if (seenJob != job) {
                seenJob = job;
                jobTicks = 0;
                jobBegan = -1;
            }
            // Loading the classes that tell CPU time takes longer than most jobs do.
            if (job < 0 || caseTicks * TICK < Math.min(each / 4, 200) && jobTicks * TICK < all / 8) {
                continue;
            }
            long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(getId()) / 1_000_000;
            caseBegan = caseBegan < 0 ? now : caseBegan;
            jobBegan = jobBegan < 0 ? now : jobBegan;
            synchronized (unwritten) {
                if (seenCase == caseNumber && (now - caseBegan > each || now - jobBegan > all)) {
                    String how = now - caseBegan <= each ? "slow" : printed.size() < MOST_PRINTED ? "timeout" : "flood";
                    end((stop != null ? stop : "X s" + how + " " + frames(getStackTrace())) + "\nQ\n");
                }
            }
        }
        Runtime.getRuntime().halt(1);
    }

    private void record(String line, boolean endsCase) throws IOException {
        synchronized (unwritten) {
            unwritten.append(line).append('\n');
            if (endsCase) {
                journal.write(unwritten.toString().getBytes(StandardCharsets.ISO_8859_1));
                unwritten.setLength(0);
                caseNumber++;
            }
        }
    }

    private void end(String lines) throws IOException {
        synchronized (unwritten) {
            record(lines.trim(), true);
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        try {
            order.number();
            calls = new Calls(new Loader((String) order.list()[0]));
            for (Object spellings : order.list()) {
                names.add(Arrays.asList(((Order.Group) spellings).items));
            }
            Set<String> defined = calls.defined();
            record("L " + Answers.written(defined.toArray(), null), true);
            takeStreams();
            for (int jobs = order.number(); jobs > 0; jobs--) {
                runJob(defined);
            }
            end("D");
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void takeStreams() throws IOException {
        System.setIn(new InputStream() {
            @Override
            public int read() {
                throw stopped("input");
            }
        });
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int code) {
                write(new byte[] {(byte) code}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                printed.write(bytes, start, Math.min(length, MOST_PRINTED - printed.size()));
            }
        }, false, "UTF-8"));
    }

    private void runJob(Set<String> defined) throws IOException {
        int number = order.number();
        each = order.number();
        all = order.number();
        job = number;
        runaways = 0;
        boolean isDefined = true;
        for (Object name : order.list()) {
            isDefined &= !Collections.disjoint(defined, names.get(((Long) name).intValue()));
        }
        record("J i" + number, true);
        for (int cases = order.number(); cases > 0; cases--) {
            runCase(isDefined && runaways < MOST_RUNAWAYS);
        }
    }

    /** The steps that are not taken must still be read. */
    private void runCase(boolean goesOn) throws IOException {
        Map<Integer, Object> objects = new HashMap<>();
        List<Object> earlier = new ArrayList<>();
        printed.reset();
        for (int left = order.number(); left > 0; left--) {
            int target = order.number(), slot = order.number();
            List<Object> name = names.get(order.number());
            Object[] values = order.list();
            if (!goesOn) {
                continue;
            }
            String line;
            try {
                Object value = step(target, name, values, objects.get(slot));
                if (target == NEW) {
                    objects.put(slot, value);
                }
                line = answer(target == NEW ? null : value, target, earlier, left == 1);
            } catch (Throwable thrown) {
                line = failure(thrown);
                goesOn = target != NEW;
            }
            if (stop != null) {
                line = stop;
                stop = null;
                goesOn = false;
            }
            record(line, left == 1 || !goesOn);
        }
    }

    private Object step(int target, List<Object> name, Object[] values, Object object) throws Exception {
        switch (target) {
            case FUNCTION:
                return calls.function(name, values);
            case NEW:
                return calls.create(name, values);
            case METHOD:
                return calls.method(object, name, values);
            case ATTRIBUTE:
                return calls.attribute(object, name);
            case PUT:
                new File((String) name.get(0)).delete();
                if (values[0] != null) {
                    try (OutputStream file = new FileOutputStream((String) name.get(0))) {
                        file.write(((String) values[0]).getBytes(StandardCharsets.UTF_8));
                    }
                }
                return null;
            case WRITTEN:
                File file = new File((String) name.get(0));
                return file.isFile() ? new String(Loader.read(file), StandardCharsets.UTF_8) : null;
            default:
                String text = printed.toString("UTF-8");
                printed.reset();
                return text;
        }
    }

    private String answer(Object value, int target, List<Object> earlier, boolean isLast) throws IOException {
        List<Object> lists = new ArrayList<>();
        StringBuilder line = new StringBuilder("A ").append(Answers.written(value, lists));
        runaways += line.charAt(2) == 'x' ? MOST_RUNAWAYS / 3 : 0;
        line.append('i').append(target == FUNCTION && !lists.isEmpty() ? sharing(lists, earlier) : 0).append(' ');
        StringBuilder changed = new StringBuilder();
        int changes = 0;
        for (int place = 0; target <= METHOD && place < calls.arguments.length; place++) {
            String after = Answers.written(calls.arguments[place], null);
            if (!after.equals(calls.before[place])) {
                changed.append('i').append(place).append(' ').append(after);
                changes++;
            }
        }
        line.append(changes == 0 ? "n " : "<" + changes + " " + changed);
        String text = isLast && value == null && printed.size() > 0 ? printed.toString("UTF-8") : "";
        return line.append(Answers.written(text.substring(Math.max(0, text.length() - 1000)), null)).toString();
    }

    private int sharing(List<Object> lists, List<Object> earlier) {
        Set<Object> own = Collections.newSetFromMap(new IdentityHashMap<>());
        own.addAll(lists);
        int sharing = !Collections.disjoint(own, calls.lists) ? 1 : own.size() < lists.size() ? 2 : Collections.disjoint(own, earlier) ? 0 : 3;
        earlier.addAll(lists);
        return sharing;
    }

    private String failure(Throwable thrown) throws IOException {
        if (thrown instanceof Calls.Refusal) {
            return "F s" + ((Calls.Refusal) thrown).id + " " + Answers.written(thrown.getMessage(), null) + "[0";
        }
        thrown = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        // A class whose static fields could not be set says why only the first time.
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            thrown = thrown.getCause();
            failedLoading = thrown;
        } else if (thrown instanceof NoClassDefFoundError && failedLoading != null) {
            thrown = failedLoading;
        }
        if (thrown instanceof OutOfMemoryError) {
            end("X smemory " + frames(thrown.getStackTrace()) + "\nQ");
        }
        runaways += thrown instanceof StackOverflowError ? 1 : 0;
        List<String> kinds = new ArrayList<>();
        for (Class<?> kind = thrown.getClass(); kind != Object.class; kind = kind.getSuperclass()) {
            if (!kind.isAnonymousClass()) {
                kinds.add(kind.getSimpleName());
            }
        }
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        message = message.substring(0, Math.min(message.length(), 1000));
        StackTraceElement[] trace = thrown.getStackTrace();
        boolean isOwn = trace.length > 0 && trace[0].getModuleName() == null && !trace[0].getClassName().startsWith("grader.");
        if (isOwn && !(thrown instanceof StackOverflowError || thrown instanceof LinkageError)
                && !(kinds.get(0) + ": " + message).matches(FAULTS)) {
            kinds.add("(deliberate)");
        }
        return "R " + Answers.written(kinds, null) + Answers.written(message, null) + frames(trace);
    }

    /** The student's own. Of a deep stack, the outer frames are given once each. */
    private static String frames(StackTraceElement[] trace) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : trace) {
            String place = frame.getFileName() + ":" + frame.getLineNumber();
            boolean isOwn = frame.getModuleName() == null && frame.getFileName() != null;
            if (isOwn && (frames.size() < 40 || !frames.subList(40, frames.size()).contains(place))) {
                frames.add(place);
            }
        }
        return Answers.written(frames, null);
    }
}
