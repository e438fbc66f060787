apiVersion: apps/v1
kind: Deployment
metadata:
  name: featroll
spec:
  selector:
    matchLabels: { app: featroll }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: featroll }
    spec:
      # Otherwise the Service below would set FEATROLL_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: featroll
          image: featroll
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - { name: FEATROLL_REDIS_URL, value: "redis://redis:6379" }
            - { name: FEATROLL_RATE_LIMIT, value: 1200/minute }
            # Narrow this to the addresses of your ingress controller.
            - { name: FEATROLL_TRUSTED_PROXIES, value: 10.0.0.0/8 }
            # It does not start until the Secret has keys, or this is "true".
            - { name: FEATROLL_PUBLIC, value: "false" }
            - name: FEATROLL_API_KEYS
              valueFrom:
                secretKeyRef: { name: featroll, key: api-keys, optional: true }
            - name: FEATROLL_DISCORD_PUBLIC_KEY
              valueFrom:
                secretKeyRef: { name: featroll, key: discord-public-key, optional: true }
            - { name: FEATROLL_DISCORD_GAME, value: nth }
            - { name: FEATROLL_OWLBEAR_ORIGINS, value: "https://www.owlbear.rodeo" }
            - { name: FEATROLL_HOUSE_RULES, value: /etc/featroll/house-rules }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 3
          lifecycle:
            # Keep serving until the ingress has stopped sending requests here.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 500m, memory: 192Mi }
            limits: { cpu: "1", memory: 768Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: house-rules, mountPath: /etc/featroll/house-rules, readOnly: true }
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: house-rules, configMap: { name: featroll-house-rules, optional: true } }
---
apiVersion: v1
kind: Service
metadata:
  name: featroll
spec:
  selector: { app: featroll }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: featroll
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: featroll }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: featroll
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: featroll }
