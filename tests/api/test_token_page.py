from api.models import Token
from api.services import create_token
from tests.accessibility import accessible


def test_making_and_revoking_a_token_on_a_phone(phone, owner, campaign, nobody):
    page = phone(owner)
    page.goto("/account/")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name").fill("<b>Zoë</b>'s overlay")
    page.get_by_label("Campaign").select_option(label="Dust and Bones")
    page.get_by_label("Lasts").select_option(label="A week")
    page.get_by_label("Read only").check()
    page.get_by_role("button", name="Make a token").click()
    secret = page.locator(".address").inner_text()
    accessible(page)

    [listed] = nobody.get("tokens/", Authorization=f"Bearer {secret}")["results"]
    assert (listed["campaign"], listed["read_only"], bool(listed["expires_at"])) == (str(campaign.pk), True, True)

    page.goto("/account/tokens/")
    assert secret not in page.content()
    page.get_by_role("button", name="Revoke <b>Zoë</b>'s overlay").click()
    page.get_by_text("You have none yet").wait_for()
    nobody.get("tokens/", Authorization=f"Bearer {secret}", expect=401)


def test_the_page_reaches_nothing_of_anyone_elses(client, owner, campaign, outsider):
    token, _ = create_token(owner, "Rosa's phone")
    assert client.get("/account/tokens/").status_code == 302
    client.force_login(outsider)

    refused = client.post("/account/tokens/", {"name": "Kept as typed", "campaign": campaign.pk}).text

    assert "Kept as typed" in refused
    assert "phone</strong>" not in refused
    assert client.post(f"/account/tokens/{token.public_id}/revoke/").status_code == 404
    assert list(Token.objects.all()) == [token]
