# Log4j 2 files. A node cannot start with one that is "refused", and can with the others.
- file: "appender.c.type = Console\r\nappender.c.name = OUT\r\nappender.c.layout.type = PatternLayout\r\nrootLogger.level = info \r\nrootLogger.appenderRef.c.ref = OUT\r\n"
- file: |
    property.level = WARN
    customLevel.NOTICE = 350
    appenders = c
    appender.c.type = Console
    appender.c.name = OUT
    appender.c.filter.t.type = ThresholdFilter
    appender.c.filter.t.level = INFO
    rootLogger = ${level}, OUT
    logger.a = NOTICE
    logger.a.name = kafka
- {file: "logger.authorizer.level=DEBUG", refused: logger.authorizer.name is missing}
- {file: "logger.kafka.request.logger=DEBUG", refused: logger.kafka.name is missing}
- {file: "logger.kafka=DEBUG", refused: logger.kafka.name is missing}
- {file: "log4j.rootLogger=INFO, CONSOLE", refused: Log4j 1}
- {file: "rootlogger.level=INFO", refused: rootlogger.type is missing}
- {file: "kafka.root.logger.level=INFO", refused: kafka.type is missing}
- {file: "appender.c.type=Console", refused: appender.c.name is missing}
- {file: "appender.c.name=OUT", refused: appender.c.type is missing}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nappender.c.layout.pattern=%m", refused: appender.c.layout.type is missing}
- {file: "appender.c.name=OUT\nappender.c.type=RollingFile\nappender.c.policies.size.type=SizeBasedTriggeringPolicy", refused: appender.c.policies.type is missing}
- {file: "appenders=a\nappender.a.name=A\nappender.a.type=Console\nappender.b.name=B\nappender.b.type=Console", refused: appender.type is missing}
- {file: "rootLogger.appenderRef.c.level=INFO", refused: rootLogger.appenderRef.c.ref is missing}
- {file: "rootLogger.filter.f.level=INFO", refused: rootLogger.filter.f.type is missing}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nrootLogger.type=asyncRoot\nrootLogger.level=INFO", warned: asynchronous}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nlogger.a.name=a\nlogger.a.type=asyncLogger", warned: asynchronous}
- {file: "monitorInterval=30s", refused: whole number}
- {file: "customLevel.NOTICE=high", refused: whole number}
- {file: 'property.dir=C:\users', refused: line 1}
- {file: "Configuration:\n  Loggers:\n    Root:\n      level: INFO", warned: not YAML}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nrootLogger.level=WARNING", warned: no level}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nrootLogger.levl=WARN", warned: rootLogger.levl is ignored}
- {file: "appender.c.name=OUT\nappender.c.type=Console\nrootLogger.appenderRef.c.ref=STDOUT", warned: none of that name}
