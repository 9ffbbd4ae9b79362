#!/bin/sh
# Kafka's scripts are not among its released jars. This starts the class that the script of the same name does.
case ${0##*/} in
kafka-topics.sh) class=org.apache.kafka.tools.TopicCommand ;;
kafka-console-consumer.sh) class=org.apache.kafka.tools.consumer.ConsoleConsumer ;;
kafka-console-producer.sh)
	class=org.apache.kafka.tools.ConsoleProducer
	if [ -e /opt/kafka/libs/kafka-clients-3.*.jar ]; then class=kafka.tools.ConsoleProducer; fi
	;;
esac
exec java -Xmx512m -cp '/opt/kafka/libs/*' $KAFKA_OPTS "$class" "$@"
