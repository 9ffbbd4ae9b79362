apiVersion: ballast.io/v1alpha1
kind: KafkaRoll
ledger:
  format: 1
  history:
  - action: Restart
    finishedAt: "2026-12-30T07:42:46.851863Z"
    node: node-2
    pod: changes-controller-5
    replacement: 51e15f8d-a906-423f-871b-18e260014a9e
    requests:
    - action: Restart
      at: "2026-12-30T07:42:19.895272Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-2
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: y2vrvhx6ttoy
    revision: v1-77d10b925cd6e49f
    since: "2026-12-30T07:42:46.851863Z"
    state: Done
    stoppedAt: "2026-12-30T07:42:26.255601Z"
    uid: 465de0b2-de71-45ec-8370-ea93ef7f65b7
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:42:46.851863Z"
    node: node-2
    pod: changes-broker-1
    replacement: d22cd6fc-ab66-4369-a008-ad50434a5e71
    requests:
    - action: Restart
      at: "2026-12-30T07:42:19.900069Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-2
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: byrsbkbpeeym
    revision: v1-23b7fc9293def2dc
    since: "2026-12-30T07:42:46.851863Z"
    state: Done
    stoppedAt: "2026-12-30T07:42:21.267278Z"
    uid: 00f564e5-845c-44fd-a8f3-99e596f7b1d0
    update: true
  - action: Remove
    drainSince: "2026-12-30T07:43:02.006822Z"
    finishedAt: "2026-12-30T07:43:11.574570Z"
    message: the pod has left the cluster
    node: node-1
    pod: changes-broker-6
    requests:
    - action: Restart
      at: "2026-12-30T07:42:57.956011Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-1
      renewedAt: "2026-12-30T07:43:06.879134Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: dqwlgkhycdkr
    - action: Remove
      at: "2026-12-30T07:43:07.005269Z"
      cause: Scale
      reason: the node has left its pool
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: xj2zf3kazcxg
    revision: v1-c9ebe9e6611ff587
    since: "2026-12-30T07:43:11.574570Z"
    state: Done
    stoppedAt: "2026-12-30T07:43:09.633864Z"
    uid: bc5da742-1ad8-4a4a-b1b2-12718e046cfa
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:43:34.428296Z"
    node: node-1
    pod: changes-controller-3
    replacement: fdf54535-4e5a-47e0-b5d7-1dafed187d46
    requests:
    - action: Restart
      at: "2026-12-30T07:42:58.059752Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-1
      renewedAt: "2026-12-30T07:43:06.760732Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: noho3dj6yr4a
    revision: v1-e5168a18749824c4
    since: "2026-12-30T07:43:34.428296Z"
    state: Done
    stoppedAt: "2026-12-30T07:43:11.574570Z"
    uid: 0c04f630-7b3c-4741-92cb-4d6c271a913a
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:43:40.211957Z"
    node: node-1
    pod: changes-broker-0
    replacement: d166db81-5bb7-431c-95ea-5922d69dc8bb
    requests:
    - action: Restart
      at: "2026-12-30T07:42:58.040747Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-1
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: 2qtf2izpk4qj
    revision: v1-c0d9d1635969cb60
    since: "2026-12-30T07:43:40.211957Z"
    state: Done
    stoppedAt: "2026-12-30T07:43:04.188745Z"
    uid: c393fb1f-9f93-4bb9-8d4b-55d4d551ad39
    update: true
  - finishedAt: "2026-12-30T07:45:08.264121Z"
    message: cancelled by system:serviceaccount:ballast-system:ballast-cluster-operator
    pod: changes-broker-2
    reason: Withdrawn
    requests:
    - action: Wipe
      at: "2026-12-30T07:44:58.683107Z"
      cause: Storage
      key: lost-43512a0f-59dd-4f1a-990e-a9f2b408cc2d
      reason: its volumes went with node node-3
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: aee47tgcfskj
    since: "2026-12-30T07:45:08.264121Z"
    state: Cancelled
    uid: ad66a166-efe1-4531-9189-dba580fe80e0
  - finishedAt: "2026-12-30T07:45:08.356167Z"
    message: cancelled by system:serviceaccount:ballast-system:ballast-cluster-operator
    pod: changes-controller-4
    reason: Withdrawn
    requests:
    - action: Wipe
      at: "2026-12-30T07:44:59.168752Z"
      cause: Storage
      key: lost-1f286b52-9e9c-4f70-9ca5-633e02639b72
      reason: its volumes went with node node-3
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: 46x3euvgpvrk
    since: "2026-12-30T07:45:08.356167Z"
    state: Cancelled
    uid: 3835fee9-535b-437e-9356-42dfa6be94c0
  - action: Restart
    finishedAt: "2026-12-30T07:45:12.629731Z"
    message: the replacement was stopped before it was in sync
    node: node-3
    pod: changes-broker-2
    reason: Superseded
    replacement: ad66a166-efe1-4531-9189-dba580fe80e0
    requests:
    - action: Restart
      at: "2026-12-30T07:43:12.924138Z"
      cause: Certificates
      key: 5255882792a98ef2
      reason: new certificates
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: d5fvog7sb36r
    - action: Restart
      at: "2026-12-30T07:43:14.686654Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-3
      renewedAt: "2026-12-30T07:43:38.000004Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: wzfhey7nleyr
    revision: v1-1cebae06e930ba91
    since: "2026-12-30T07:45:12.629731Z"
    state: Done
    stoppedAt: "2026-12-30T07:43:40.211957Z"
    uid: 4da9c9d6-6798-4844-8ad5-a3307e2a00e7
    update: true
  - action: Wipe
    claims:
    - name: data-0-changes-broker-2
      uid: 43512a0f-59dd-4f1a-990e-a9f2b408cc2d
    - name: data-1-changes-broker-2
      uid: 911703dc-803c-42fd-814b-51fd972b4023
    finishedAt: "2026-12-30T07:45:23.820635Z"
    node: node-3
    pod: changes-broker-2
    replacement: acf3f801-26ed-4284-8426-80e8bf09c0a4
    requests:
    - action: Wipe
      at: "2026-12-30T07:45:12.305771Z"
      cause: Storage
      key: lost-43512a0f-59dd-4f1a-990e-a9f2b408cc2d
      reason: its volumes went with node node-3
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: bcjfjsbnn3vi
    revision: v1-1cebae06e930ba91
    since: "2026-12-30T07:45:23.820635Z"
    state: Done
    stoppedAt: "2026-12-30T07:45:12.487009Z"
    uid: ad66a166-efe1-4531-9189-dba580fe80e0
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:45:24.653635Z"
    message: the replacement was stopped before it was in sync
    node: node-3
    pod: changes-controller-4
    reason: Superseded
    replacement: 3835fee9-535b-437e-9356-42dfa6be94c0
    requests:
    - action: Restart
      at: "2026-12-30T07:43:14.789664Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-3
      renewedAt: "2026-12-30T07:43:53.715082Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: sdopbh7oin3m
    revision: v1-ed498c749a087af7
    since: "2026-12-30T07:45:24.653635Z"
    state: Done
    stoppedAt: "2026-12-30T07:43:55.541582Z"
    uid: be5d257d-493b-4397-b027-8a91997f6016
    update: true
  - action: Wipe
    claims:
    - name: data-changes-controller-4
      uid: 1f286b52-9e9c-4f70-9ca5-633e02639b72
    finishedAt: "2026-12-30T07:45:35.025504Z"
    node: node-3
    pod: changes-controller-4
    replacement: 94952cc7-219e-47bf-9586-68a32a9b863c
    requests:
    - action: Wipe
      at: "2026-12-30T07:45:12.338092Z"
      cause: Storage
      key: lost-1f286b52-9e9c-4f70-9ca5-633e02639b72
      reason: its volumes went with node node-3
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: jxjh6aw3uhgg
    revision: v1-ed498c749a087af7
    since: "2026-12-30T07:45:35.025504Z"
    state: Done
    stoppedAt: "2026-12-30T07:45:23.820635Z"
    uid: 3835fee9-535b-437e-9356-42dfa6be94c0
    update: true
  - finishedAt: "2026-12-30T07:45:56.925819Z"
    message: it is a voter
    node: node-3
    pod: changes-controller-4
    reason: Joined
    requests:
    - action: Join
      at: "2026-12-30T07:45:34.586781Z"
      cause: Scale
      reason: the node has no vote
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: 576vm542y2ll
    since: "2026-12-30T07:45:56.925819Z"
    state: Done
    uid: 94952cc7-219e-47bf-9586-68a32a9b863c
  - action: Restart
    finishedAt: "2026-12-30T07:46:14.060817Z"
    node: node-3
    pod: changes-controller-4
    replacement: d0e0ecdf-4d66-4c7d-9253-911506f9bb7e
    requests:
    - action: Restart
      at: "2026-12-30T07:45:35.998905Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-3
      renewedAt: "2026-12-30T07:45:59.351433Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: pydzdjqx42l6
    - action: Restart
      at: "2026-12-30T07:45:36.696853Z"
      cause: Spec
      reason: 'changed: env'
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: 6wbkksy5tygl
    revision: v1-ed498c749a087af7
    since: "2026-12-30T07:46:14.060817Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:01.534844Z"
    uid: 94952cc7-219e-47bf-9586-68a32a9b863c
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:46:16.694897Z"
    node: node-3
    pod: changes-broker-2
    replacement: 4775c675-7c7f-4a85-8808-d90f5133b69d
    requests:
    - action: Restart
      at: "2026-12-30T07:45:36.011705Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-3
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: hicnslrtufzf
    revision: v1-1cebae06e930ba91
    since: "2026-12-30T07:46:16.694897Z"
    state: Done
    stoppedAt: "2026-12-30T07:45:56.376899Z"
    uid: acf3f801-26ed-4284-8426-80e8bf09c0a4
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:46:24.866719Z"
    node: node-2
    pod: changes-controller-5
    replacement: b3161a65-ff7c-4fe6-a099-174e16a3eb71
    requests:
    - action: Restart
      at: "2026-12-30T07:45:36.696853Z"
      cause: Spec
      reason: 'changed: env'
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: 6wbkksy5tygl
    revision: v1-77d10b925cd6e49f
    since: "2026-12-30T07:46:24.866719Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:17.590873Z"
    uid: 51e15f8d-a906-423f-871b-18e260014a9e
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:46:32.716325Z"
    node: node-1
    pod: changes-controller-3
    replacement: 9862eca6-3942-4feb-922e-4922f6bb709a
    requests:
    - action: Restart
      at: "2026-12-30T07:45:35.313997Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: q56ov5qzgyoh
    - action: Restart
      at: "2026-12-30T07:45:36.696853Z"
      cause: Spec
      reason: 'changed: env'
      requester: system:serviceaccount:ballast-system:ballast-cluster-operator
      roll: 6wbkksy5tygl
    revision: v1-e5168a18749824c4
    since: "2026-12-30T07:46:32.716325Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:24.866719Z"
    uid: fdf54535-4e5a-47e0-b5d7-1dafed187d46
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:46:47.319923Z"
    node: node-2
    pod: changes-controller-5
    replacement: 1a0c7fea-78e2-4a88-bd36-d16ceeb062ae
    requests:
    - action: Restart
      at: "2026-12-30T07:46:27.824674Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: tqm55jq6fvsh
    revision: v1-d52108d0e66742cc
    since: "2026-12-30T07:46:47.319923Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:32.716325Z"
    uid: b3161a65-ff7c-4fe6-a099-174e16a3eb71
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:47:06.830937Z"
    node: node-1
    pod: changes-broker-0
    replacement: e2c4b214-d6de-4e6a-9822-200a62da2231
    requests:
    - action: Restart
      at: "2026-12-30T07:46:09.527815Z"
      cause: API
      onBehalfOf: kubernetes-super-admin
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: uurqm2vzzwa2
    - action: Restart
      at: "2026-12-30T07:46:34.087859Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-1
      renewedAt: "2026-12-30T07:46:43.039394Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: f32xsmvhcwai
    revision: v1-c0d9d1635969cb60
    since: "2026-12-30T07:47:06.830937Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:47.319923Z"
    uid: d166db81-5bb7-431c-95ea-5922d69dc8bb
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:47:06.830937Z"
    node: node-1
    pod: changes-controller-3
    replacement: 799502fd-02e0-4988-992f-25272389d2c1
    requests:
    - action: Restart
      at: "2026-12-30T07:46:34.171958Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-1
      renewedAt: "2026-12-30T07:46:49.211443Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: m2tsqj7elebr
    revision: v1-cbbf64588b06f694
    since: "2026-12-30T07:47:06.830937Z"
    state: Done
    stoppedAt: "2026-12-30T07:46:50.396119Z"
    uid: 9862eca6-3942-4feb-922e-4922f6bb709a
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:47:21.693947Z"
    node: node-2
    pod: changes-broker-1
    replacement: 5eb8ae20-460c-46c5-895c-0b88232b6c7a
    requests:
    - action: Restart
      at: "2026-12-30T07:46:55.464797Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: l4p6dcc5fyne
    revision: v1-23b7fc9293def2dc
    since: "2026-12-30T07:47:21.693947Z"
    state: Done
    stoppedAt: "2026-12-30T07:47:07.879000Z"
    uid: d22cd6fc-ab66-4369-a008-ad50434a5e71
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:47:44.714403Z"
    node: node-3
    pod: changes-broker-2
    replacement: 00a76d13-02df-434b-bbe5-1e3f56f5acd8
    requests:
    - action: Restart
      at: "2026-12-30T07:46:55.413515Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: c7wewb7zpfhp
    revision: v1-1cebae06e930ba91
    since: "2026-12-30T07:47:44.714403Z"
    state: Done
    stoppedAt: "2026-12-30T07:47:22.154608Z"
    uid: 4775c675-7c7f-4a85-8808-d90f5133b69d
    update: true
  - action: Restart
    finishedAt: "2026-12-30T07:47:52.996176Z"
    node: node-1
    pod: changes-controller-3
    replacement: 1ebe10a6-80c5-42f1-bced-f62ce3fed228
    requests:
    - action: Restart
      at: "2026-12-30T07:47:22.586635Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: 7fazanmihkfm
    revision: v1-cbbf64588b06f694
    since: "2026-12-30T07:47:52.996176Z"
    state: Done
    stoppedAt: "2026-12-30T07:47:45.759359Z"
    uid: 799502fd-02e0-4988-992f-25272389d2c1
    update: true
  restarts:
  - message: waiting for the restart of changes-broker-2
    node: node-1
    pod: changes-broker-0
    reason: WaitingForTurn
    requests:
    - action: Restart
      at: "2026-12-30T07:47:22.575328Z"
      cause: API
      reason: chaos
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: a7lyxjb6ua2b
    since: "2026-12-30T07:48:05.358898Z"
    state: Blocked
    uid: e2c4b214-d6de-4e6a-9822-200a62da2231
  - action: ReplaceVolumes
    claims:
    - name: data-1-changes-broker-2
      uid: b2619e5a-296f-4514-9427-527373a51671
    node: node-3
    pod: changes-broker-2
    requests:
    - action: ReplaceVolumes
      at: "2026-12-30T07:48:04.493971Z"
      cause: API
      onBehalfOf: kubernetes-super-admin
      pvcs:
      - data-1-changes-broker-2
      requester: system:serviceaccount:ballast-system:ballast-cli
      roll: hysqjiaqxpy4
    revision: v1-1cebae06e930ba91
    since: "2026-12-30T07:48:04.658918Z"
    state: Stopping
    stoppedAt: "2026-12-30T07:48:04.658918Z"
    uid: 00a76d13-02df-434b-bbe5-1e3f56f5acd8
    update: true
  summary: changes-broker-2 Stopping [+1 more]
metadata:
  labels:
    app.kubernetes.io/managed-by: ballast
    strimzi.io/cluster: changes
  name: changes
