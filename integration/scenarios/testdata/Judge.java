import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.util.Base64;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.properties.PropertiesConfigurationFactory;

/** Gives each file to Log4j or to the exporter, and prints "ok" or what was thrown. The files are in Base64. */
public class Judge {
    public static void main(String[] args) {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (int i = 1; i < args.length; i++) {
            byte[] file = Base64.getDecoder().decode(args[i]);
            try {
                if (args[0].equals("log4j")) {
                    log(file);
                } else {
                    export(file);
                }
                out.println("ok");
            } catch (Throwable thrown) {
                out.println(thrown.toString().replace('\n', ' '));
            }
        }
    }

    static void log(byte[] file) throws Exception {
        LoggerContext context = new LoggerContext("judge");
        context.start(new PropertiesConfigurationFactory().getConfiguration(context, new ConfigurationSource(new ByteArrayInputStream(file))));
        context.getLogger("a").error("a line");
        context.stop();
    }

    static void export(byte[] file) throws Exception {
        // As an agent, the exporter ends the process if it has a URL.
        if (!field(field(new io.prometheus.jmx.JmxCollector(new ByteArrayInputStream(file)), "config"), "jmxUrl").equals("")) {
            throw new IllegalArgumentException("an agent with a URL");
        }
    }

    static Object field(Object object, String name) throws Exception {
        Field field = object.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(object);
    }
}
