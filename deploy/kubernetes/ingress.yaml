# Browser VTTs need HTTPS. Set your host and certificate, and let bodies of 32 MiB through for imports and scenes.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: featroll
spec:
  tls:
    - { hosts: [featroll.example], secretName: featroll-tls }
  rules:
    - host: featroll.example
      http:
        # Every route is here but /metrics, which is scraped from each pod.
        paths:
          - { path: /, pathType: Exact, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /v1, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /graphql, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /schema, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /openapi.json, pathType: ImplementationSpecific, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /console, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /foundry, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /owlbear, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /discord, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /healthz, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
          - { path: /readyz, pathType: Prefix, backend: { service: { name: featroll, port: { name: http } } } }
