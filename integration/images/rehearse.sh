# Runs a node and some tools once, and lists the classes that they load. It runs in an empty network namespace.
# Usage: bash rehearse.sh ROOT, in a scratch folder. It leaves the list in classes.txt.
set -euo pipefail
bin=$1/opt/java/openjdk/bin
java=("$bin/java" -cp "$1/opt/kafka/libs/*" -Dlog4j2.configurationFile=log4j2.yaml)
ip link set lo up
trap 'cat node.log' ERR

"$bin/keytool" -genkeypair -keyalg EC -alias node -dname CN=node -ext san=ip:127.0.0.1 -keystore node.p12 -storepass rehearse
cat >log4j2.yaml <<END
Configuration:
  Appenders: {Console: {name: out, PatternLayout: {pattern: "%d %p %m%n"}}}
  Loggers: {Root: {level: INFO, AppenderRef: {ref: out}}}
END
cat >client.properties <<END
security.protocol=SSL
ssl.keystore.location=node.p12
ssl.keystore.password=rehearse
ssl.truststore.location=node.p12
ssl.truststore.password=rehearse
END
cat client.properties - >node.properties <<END
node.id=0
process.roles=broker,controller
listeners=SSL://127.0.0.1:9091,CONTROL://127.0.0.1:9090
listener.security.protocol.map=SSL:SSL,CONTROL:SSL
inter.broker.listener.name=SSL
controller.listener.names=CONTROL
controller.quorum.voters=0@127.0.0.1:9090
ssl.client.auth=required
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:CN=node
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
group.initial.rebalance.delay.ms=0
log.dirs=data
END

"${java[@]}" -XX:DumpLoadedClassList=1.list kafka.tools.StorageTool format -c node.properties -t AAAAAAAAAAAAAAAAAAAAAw >node.log
"${java[@]}" -XX:DumpLoadedClassList=2.list kafka.Kafka node.properties >node.log &
node=$!
trap 'kill $node 2>/dev/null || true' EXIT
until (: </dev/tcp/127.0.0.1/9091) 2>/dev/null; do
	kill -0 $node
	sleep 0.5
done
"${java[@]}" -XX:DumpLoadedClassList=3.list org.apache.kafka.tools.VerifiableProducer \
	--bootstrap-server 127.0.0.1:9091 --topic rehearsal --max-messages 1 --producer.config client.properties >tool.log
"${java[@]}" -XX:DumpLoadedClassList=4.list org.apache.kafka.tools.consumer.ConsoleConsumer --bootstrap-server 127.0.0.1:9091 \
	--topic rehearsal --from-beginning --max-messages 1 --timeout-ms 120000 --consumer.config client.properties >tool.log
kill $node
wait $node || true
# The ids differ from list to list, and only classes of custom loaders, which are dropped here, need them.
cat ./?.list | grep -v ' source: ' | sed 's/ id: [0-9]*$//' | awk '!seen[$0]++' >classes.txt
