import schemathesis


@schemathesis.check
def not_a_bug(context, response, case):
    """Schemathesis's own check takes every GraphQL error for the server's. Ours say by their code whose they are."""
    assert response.status_code < 500
    for error in response.json().get("errors", []):
        assert error["extensions"]["code"] != "INTERNAL"
