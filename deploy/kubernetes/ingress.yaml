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
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: featroll, port: { name: http } }
