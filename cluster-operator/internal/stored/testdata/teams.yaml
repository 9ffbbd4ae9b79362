apiVersion: v1
items:
- apiVersion: v1
  data:
    users.json: '{"shop-web":{}}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 5e10936afeb84d0f
    labels:
      app.kubernetes.io/managed-by: ballast
      ballast.io/team: shop
      ballast.io/teams-of: my-cluster
    name: my-cluster.team.shop
- apiVersion: v1
  data:
    accepted.yaml: 'shop: {topics: [shop.], groups: [shop.], users: [shop-]}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 5c17c2b619d877d1
    labels:
      app.kubernetes.io/managed-by: ballast
      ballast.io/teams-of: my-cluster
    name: my-cluster.teams
kind: List
