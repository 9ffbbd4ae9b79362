# The exporter's files. A node cannot start with one that is "refused". One that "restarts" is part of a revision.
- file: ""
- file: "# nothing yet\n---\n"
- file: |
    lowercaseOutputName: yes
    startDelaySeconds: 0
    includeObjectNames: ["kafka.server:type=ReplicaManager,*", "java.lang:*"]
    rules:
      - pattern: kafka.(\w+)<type=(?!Log)(.+), name=([a-z_-]{1,20}?)PerSec\w*+><>(?<what>Count|Value)
        name: kafka_$1_$2_total
        type: COUNTER
        valueFactor: 0.001
        cache: true
        labels: {n: "$3", quantile: "0.$4"}
      - pattern: ".*"
- {file: "httpServer: {threads: {minimum: 1, maximum: 2, keepAliveTime: 10}}", restarts: true}
- {file: "rules: [{pattern: '(?i)kafka\\p{Alpha}'}]", restarts: true}
- {file: "rules: [&a {pattern: a}, *a]", restarts: true}
- {file: "rules: [{pattern: 'kafka.(\\w+<type'}]", refused: "line 1: Java refuses the pattern: a ( is not closed"}
- {file: "rules: [{pattern: 'kafka)'}]", refused: has no (}
- {file: "rules: [{pattern: '*'}]", refused: nothing to repeat}
- {file: "rules: [{pattern: 'a{name}'}]", refused: starts no count}
- {file: "rules: [{pattern: '[a-z'}]", refused: is not closed}
- {file: "rules: [{pattern: '[_-.]'}]", refused: runs backwards}
- {file: "rules: [{pattern: '(?P<a>b)'}]", refused: named group}
- {file: "rules: [{pattern: '\\y'}]", refused: no escape}
- {file: "rules: [{name: a}]", refused: needs a pattern}
- {file: "rules: [{pattern: a, labels: {a: b}}]", refused: needs a name}
- {file: "rules: [{pattern: a, name: a, labels: {partition: 0}}]", refused: put it in quotes}
- {file: "rules: [{pattern: a, name: a, labels: {a: off}}]", refused: put it in quotes}
- {file: "rules:\n", refused: rules must be a list}
- {file: "rules:\n- a", refused: a rule must be a map}
- {file: "rules:\n\t- pattern: a", refused: line 2}
- {file: "lowercaseOutputName: 'true'", refused: true or false}
- {file: "includeObjectNames: [kafka.server]", refused: MBean}
- {file: "hostPort: localhost:9999", refused: would end that process}
- {file: "{}\n---\n{}", refused: more than one}
- {file: "lowercaseOutputName=true", refused: must be a map}
