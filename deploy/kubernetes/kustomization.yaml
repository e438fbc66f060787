apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - featroll.yaml
  - redis.yaml
  - ingress.yaml
  # For metrics, with API keys set:
  # - scrape-with-key.yaml
# For metrics, when it is public:
# patches: [{ path: scrape-open.yaml }]
images:
  # Build the Dockerfile, push it, and name it here.
  - { name: featroll, newName: registry.example/featroll, newTag: 1.0.0 }
