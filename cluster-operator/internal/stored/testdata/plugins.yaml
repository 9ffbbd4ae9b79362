apiVersion: v1
items:
- apiVersion: v1
  data:
    build.json: '{"key":"7be6cb95a69495a5","plugins":[{"name":"p","artifacts":[{"type":"zip","url":"http://127.0.0.1:44637/a.zip"},{"type":"jar","url":"http://127.0.0.1:44637/b.jar","insecure":true},{"type":"tgz","url":"http://127.0.0.1:44637/c.tgz"},{"type":"other","url":"http://127.0.0.1:44637/key","fileName":"key.txt"}]}]}'
    lock-d792eeccf4f76477.json: '{"key":"7be6cb95a69495a5","files":[{"url":"http://127.0.0.1:44637/a.zip","sha512":"171745e464be15cce1c4b9083b3bdaf85aeceb0d9c919193c19af4033dd6f05a0543f31ba13cc3776fa46fcba0646c34db63729f29659e09efc80bf0571e944b","path":"p/2dfcd449","archive":"zip"},{"url":"http://127.0.0.1:44637/b.jar","insecure":true,"sha512":"4947b45c89a81d4b33e56986b1aecd9d04adfd05df0f00dda1a072a5a9d768e763c3f4a94ad1540e0380b7ad289bb5a75ba37c2383f8868aab9a6135e2ab1e70","path":"p/cc35d85c/cc35d85c.jar"},{"url":"http://127.0.0.1:44637/c.tgz","sha512":"239fa72e0d3eac0d1098883df36db655ea08977a1d0c1f8fd548edacdf117299e1ca48c18e84e5cc41e7f1f5e16e3f4ab9737cb2c241e2e6cf2bffadc4b2ab01","path":"p/3277e45d","archive":"tgz"},{"url":"http://127.0.0.1:44637/key","sha512":"7fdd80dbdded156323d36c459e5fd133a4d888c227320cfb7042be9feb35d7f07201e535697af914e69d6f46b2a88655c86c2371288052ccd4fa92058b01d3fd","path":"p/17715ae6/key.txt"}]}'
  kind: ConfigMap
  metadata:
    name: streams-connect-plugins
kind: List
metadata: {}
