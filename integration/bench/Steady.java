import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Three clients with default settings: a producer of 1,000 records a second, a consumer group that reads those, and two
 * transactions a second. For each line that it reads, it prints a tally of the time since the last. Times are in milliseconds.
 */
public class Steady {
    static final int PARTITIONS = 3, SLOW = 100, CALM = 300;
    /** GAP is the time between two records. Each partition gets all of them for a TURN, as it would those without a key. */
    static final int GAP = Integer.getInteger("gap", 1), TURN = 50;
    static final Logger LOG = LoggerFactory.getLogger("stalls");
    /** TRANSACTION is locked while one is open. */
    static final Object TRANSACTION = new Object();
    static final AtomicLong acknowledged = new AtomicLong(), failed = new AtomicLong(), slow = new AtomicLong(), stall = new AtomicLong();
    static final AtomicLong missed = new AtomicLong(), readStall = new AtomicLong();
    static final AtomicLong committed = new AtomicLong(), broken = new AtomicLong(), commitStall = new AtomicLong();
    /** These have, by partition, the next number to be acknowledged and to be read. */
    static final AtomicLongArray written = new AtomicLongArray(PARTITIONS), read = new AtomicLongArray(PARTITIONS);

    public static void main(String[] args) throws Exception {
        var producer = produce(args[0], args[1]);
        new Thread(() -> consume(args[0], args[1])).start();
        new Thread(() -> transact(args[0], args[2])).start();
        for (var input = new BufferedReader(new InputStreamReader(System.in)); input.readLine() != null; ) {
            awaitCalm(producer);
            var line = new StringBuilder("tally");
            for (var count : List.of(acknowledged, failed, slow, stall, missed, readStall, committed, broken, commitStall)) {
                line.append(' ').append(count.getAndSet(0));
            }
            System.out.println(line);
        }
        System.exit(0);
    }

    /** A stall belongs to the tally that it began in, and so do the records that queue up behind it while that tally waits. */
    static void awaitCalm(KafkaProducer<Long, Long> producer) throws InterruptedException {
        long took;
        do {
            long began = System.currentTimeMillis();
            producer.flush();
            awaitConsumer();
            synchronized (TRANSACTION) {
                took = System.currentTimeMillis() - began;
            }
        } while (took > CALM && failed.get() + missed.get() == 0);
    }

    /** A record's time is when it was due, so a send that blocks counts against those behind it. */
    static KafkaProducer<Long, Long> produce(String servers, String topic) {
        var producer = new KafkaProducer<>(Map.<String, Object>of("bootstrap.servers", servers), new LongSerializer(), new LongSerializer());
        producer.partitionsFor(topic);
        var sent = new AtomicLong();
        var next = new long[PARTITIONS];
        long began = System.currentTimeMillis();
        Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(() -> {
            long number = sent.getAndIncrement(), due = began + number * GAP;
            int partition = (int) (number * GAP / TURN % PARTITIONS);
            long value = next[partition]++;
            try {
                producer.send(new ProducerRecord<Long, Long>(topic, partition, due, null, value), (place, error) -> {
                    long took = System.currentTimeMillis() - due;
                    (error == null ? acknowledged : failed).incrementAndGet();
                    written.accumulateAndGet(partition, error == null ? value + 1 : 0, Math::max);
                    if (took > SLOW) {
                        slow.addAndGet(GAP);
                    }
                    if (stall.getAndAccumulate(took, Math::max) < took && took > 3 * SLOW) {
                        LOG.warn("a record for partition {} has taken {} ms", partition, took);
                    }
                });
            } catch (RuntimeException error) {
                failed.incrementAndGet();
            }
        }, 0, GAP, TimeUnit.MILLISECONDS);
        return producer;
    }

    static void consume(String servers, String topic) {
        var settings = Map.<String, Object>of("bootstrap.servers", servers, "group.id", topic, "auto.offset.reset", "earliest");
        var consumer = new KafkaConsumer<>(settings, new LongDeserializer(), new LongDeserializer());
        for (consumer.subscribe(List.of(topic)); ; ) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                missed.addAndGet(Math.max(0, record.value() - read.getAndAccumulate(record.partition(), record.value() + 1, Math::max)));
                readStall.accumulateAndGet(System.currentTimeMillis() - record.timestamp(), Math::max);
            }
        }
    }

    /** What it has not read a minute after it was acknowledged counts as missed. */
    static void awaitConsumer() throws InterruptedException {
        long deadline = System.currentTimeMillis() + 60_000;
        for (int partition = 0; partition < PARTITIONS; partition++) {
            long wanted = written.get(partition);
            while (read.get(partition) < wanted && System.currentTimeMillis() < deadline) {
                Thread.sleep(10);
            }
            missed.addAndGet(Math.max(0, wanted - read.get(partition)));
        }
    }

    static void transact(String servers, String topic) {
        while (true) {
            var settings = Map.<String, Object>of("bootstrap.servers", servers, "transactional.id", topic);
            try (var producer = new KafkaProducer<>(settings, new LongSerializer(), new LongSerializer())) {
                for (producer.initTransactions(); ; Thread.sleep(500)) {
                    synchronized (TRANSACTION) {
                        long began = System.currentTimeMillis();
                        producer.beginTransaction();
                        for (int partition = 0; partition < PARTITIONS; partition++) {
                            producer.send(new ProducerRecord<Long, Long>(topic, partition, null, began));
                        }
                        producer.commitTransaction();
                        committed.incrementAndGet();
                        commitStall.accumulateAndGet(System.currentTimeMillis() - began, Math::max);
                    }
                }
            } catch (RuntimeException | InterruptedException error) {
                LOG.warn("a transaction has broken", error);
                broken.incrementAndGet();
            }
        }
    }
}
