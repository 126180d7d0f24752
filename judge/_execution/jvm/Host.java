package propjudge;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program again and again in one JVM, with new classes and new streams each time.
 *
 * <p>A request is the program's arguments, and the reply is its exit status. If anything else comes
 * of a run, the JVM halts, and the judge starts the program in the ordinary way.
 */
public final class Host {
    /** The program's classes have been edited to use these in place of FileDescriptor's. */
    public static FileDescriptor in, out, err;

    private static final int GRACE_MILLISECONDS = 500;
    private static final Thread HOST = Thread.currentThread();
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
    private static final Locale LOCALE = Locale.getDefault();
    private static final List<Closeable> STREAMS = new ArrayList<>();
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (error instanceof VirtualMachineError) giveUp();
            if (!hasEnded) super.uncaughtException(thread, error);
        }
    };
    private static volatile boolean hasEnded;
    private static volatile int status;

    /** The arguments are the folder of classes, the main class, and two pipes' descriptors. */
    public static void main(String[] arguments) {
        try {
            for (File file : new File(arguments[0]).listFiles()) {
                CLASSES.put(file.getName(), Files.readAllBytes(file.toPath()));
            }
            serve(arguments[1], "/dev/fd/" + arguments[2], "/dev/fd/" + arguments[3]);
        } catch (Throwable error) {
            giveUp();
        }
    }

    /** The program's classes call this in place of System.exit. */
    public static void exit(int code) {
        end(code);
        throw new Error("System.exit");
    }

    private static void serve(String mainClass, String from, String to) throws Exception {
        DataInputStream requests = new DataInputStream(new FileInputStream(from));
        OutputStream replies = new FileOutputStream(to);
        Runtime runtime = Runtime.getRuntime();
        while (true) {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            String[] words = new String(request, StandardCharsets.UTF_8).split("\0", -1);
            reset();
            run(mainClass, Arrays.copyOf(words, words.length - 1));
            // Or large static arrays would pile up, and the JVM be ended for its size.
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8) System.gc();
            replies.write(status);
        }
    }

    /** Puts back what programs commonly change, and opens the streams as the JDK does. */
    private static void reset() throws IOException {
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        Thread.setDefaultUncaughtExceptionHandler(null);
        FileInputStream input = new FileInputStream("/dev/stdin");
        FileOutputStream output = new FileOutputStream("/dev/stdout");
        FileOutputStream errors = new FileOutputStream("/dev/stderr");
        Collections.addAll(STREAMS, input, output, errors);
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(printing(output));
        System.setErr(printing(errors));
        status = 0;
        hasEnded = false;
    }

    private static PrintStream printing(OutputStream file) throws IOException {
        String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
        return new PrintStream(new BufferedOutputStream(file, 128), true, encoding);
    }

    private static void run(String mainClass, String[] arguments) throws InterruptedException {
        Thread main = new Thread(THREADS, () -> callMain(mainClass, arguments), "main");
        main.setContextClassLoader(new Loader());
        main.start();
        try {
            for (Thread next = main; next != null; next = anyThread(false)) next.join();
        } catch (InterruptedException exited) {
            // The program has called System.exit.
        }
        end(status);
        Thread.interrupted();
        for (Thread left = anyThread(true); left != null; left = anyThread(true)) {
            left.interrupt();
            left.join(GRACE_MILLISECONDS);
            if (left.isAlive()) giveUp();
        }
    }

    private static void callMain(String name, String[] arguments) {
        Thread self = Thread.currentThread();
        try {
            Class<?> type = Class.forName(name, true, self.getContextClassLoader());
            Method main = findMain(type, String[].class);
            if (main == null) main = findMain(type);
            main.setAccessible(true);
            Object instance = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type);
            main.invoke(instance, Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            synchronized (Host.class) {
                if (hasEnded) return;
                status = 1;
            }
            Throwable error = thrown instanceof Error ? thrown : thrown.getCause();
            self.getUncaughtExceptionHandler().uncaughtException(self, error);
        } catch (Throwable error) {
            if (!hasEnded) giveUp();
        }
    }

    /** Java 25 also starts a method that is not public, is not static or has no parameter. */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        try {
            return type == null ? null : type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return findMain(type.getSuperclass(), parameters);
        }
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Thread anyThread(boolean orDaemon) {
        Thread[] threads = new Thread[512];
        int count = THREADS.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (orDaemon || !threads[i].isDaemon()) return threads[i];
        }
        return null;
    }

    /** Closes the files under the buffers, so that what is unflushed or written later is lost. */
    private static synchronized void end(int code) {
        if (hasEnded) return;
        hasEnded = true;
        status = code;
        try {
            for (Closeable stream : STREAMS) stream.close();
        } catch (IOException error) {
            giveUp();
        }
        STREAMS.clear();
        HOST.interrupt();
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    /** Each loader has its own copy of the program's classes, and so of their static fields. */
    private static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            byte[] code = CLASSES.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}
