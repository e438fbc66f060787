"""The deployment files, as far as they can be checked with no container engine."""

import os
import subprocess

import kubernetes_validate
import pytest
import yaml

from featroll import create_app
from featroll.core.errors import BadConfiguration
from featroll.runner.house_rules import Houses
from featroll.settings import PREFIX, Settings, read_settings
from tests.support.programs import ROOT, require
from tests.support.servers import RedisServer, serving

DEPLOY = ROOT / "deploy"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
FILES = yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())["resources"]
MANIFESTS = {
    (each["kind"], each["metadata"]["name"]): each
    for file in FILES
    for each in yaml.safe_load_all((DEPLOY / "kubernetes" / file).read_text())
}


def container(name):
    return MANIFESTS["Deployment", name]["spec"]["template"]["spec"]["containers"][0]


@pytest.mark.parametrize("name", MANIFESTS, ids="/".join)
def test_a_manifest_fits_the_kubernetes_schema(name):
    assert kubernetes_validate.validate(MANIFESTS[name], "1.33", strict=True)


ENVIRONMENTS = {
    "compose": {
        name: value.partition(":-")[2][:-1] if "${" in value else value
        for name, value in COMPOSE["featroll"]["environment"].items()
    },
    "kubernetes": {each["name"]: each.get("value", "") for each in container("featroll")["env"]},
}


@pytest.fixture(params=ENVIRONMENTS)
def deployed(request, monkeypatch):
    for name, value in ENVIRONMENTS[request.param].items():
        assert name.removeprefix(PREFIX).lower() in Settings.model_fields
        monkeypatch.setenv(name, value)
    return ENVIRONMENTS[request.param]


def test_it_starts_only_with_keys_or_when_told_that_it_is_public(deployed):
    with pytest.raises(BadConfiguration, match="FEATROLL_API_KEYS, or else FEATROLL_PUBLIC=true"):
        read_settings()
    assert read_settings(api_keys="key").rate_limit.requests == read_settings(public=True).rate_limit.requests == 1200
    with pytest.raises(BadConfiguration, match="cannot go with"):
        read_settings(api_keys="key", public=True)


def test_hosts_and_house_rules_can_be_set(deployed):
    assert {"FEATROLL_DISCORD_PUBLIC_KEY", "FEATROLL_OWLBEAR_ORIGINS"} <= set(deployed)
    assert deployed["FEATROLL_HOUSE_RULES"] in {each["target"] for each in COMPOSE["featroll"]["volumes"]}
    assert deployed["FEATROLL_HOUSE_RULES"] in {each["mountPath"] for each in container("featroll")["volumeMounts"]}
    assert Houses(DEPLOY / "house-rules").names == []


def test_the_ingress_serves_every_route_but_the_metrics():
    (rule,) = MANIFESTS["Ingress", "featroll"]["spec"]["rules"]
    served = {each["path"]: each["pathType"] for each in rule["http"]["paths"]}
    routes = {"/" + route.path.split("/")[1] for route in create_app(discord_public_key="ab" * 32).routes}
    assert (set(served), served["/"]) == (routes - {"/metrics"}, "Exact")


def test_the_probes_need_no_key():
    paths = {
        container("featroll")[f"{probe}Probe"]["httpGet"]["path"] for probe in ("startup", "liveness", "readiness")
    }
    with serving(api_keys="key") as client:
        assert {client.get(path).status_code for path in paths} == {200}


def test_metrics_are_advertised_only_in_ways_that_can_be_scraped():
    pod = MANIFESTS["Deployment", "featroll"]["spec"]["template"]
    assert "annotations" not in pod["metadata"]  # the keys are optional, so these manifests cannot know
    (port,) = container("featroll")["ports"]

    monitor = yaml.safe_load((DEPLOY / "kubernetes/scrape-with-key.yaml").read_text())["spec"]
    (endpoint,) = monitor["podMetricsEndpoints"]
    assert (monitor["selector"]["matchLabels"], endpoint["port"]) == (pod["metadata"]["labels"], port["name"])
    with serving(api_keys="players,prometheus") as client:
        key = {"authorization": f"{endpoint['authorization']['type']} prometheus"}
        assert client.get(endpoint["path"], headers=key).status_code == 200

    patch = yaml.safe_load((DEPLOY / "kubernetes/scrape-open.yaml").read_text())["spec"]["template"]
    assert patch["metadata"]["annotations"]["prometheus.io/port"] == str(port["containerPort"])
    with serving() as client:
        assert client.get("/metrics").status_code == 200


def test_redis_starts_capped_and_evicting():
    assert COMPOSE["redis"]["command"] == container("redis")["args"]
    with RedisServer(*COMPOSE["redis"]["command"][1:]) as server:
        settings = server.admin.config_get("maxmemory*")
    assert (settings["maxmemory"], settings["maxmemory-policy"]) == (str(256 * 2**20), "allkeys-lru")


def test_caddy_reads_its_file():
    command = [require("caddy"), "adapt", "--config", DEPLOY / "Caddyfile"]
    run = subprocess.run(command, env=os.environ | {"DOMAIN": "localhost"}, capture_output=True, text=True, check=True)
    assert '"name":"featroll","port":"8000"' in run.stdout


def test_the_build_context_has_all_that_the_dockerfile_copies():
    lines = [line.split() for line in (ROOT / "Dockerfile").read_text().splitlines() if line.startswith("COPY")]
    copied = {source for _, *sources, _ in lines if not sources[0].startswith("--") for source in sources}
    assert copied == {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
