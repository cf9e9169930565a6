import pytest

from campaign import access, services


@pytest.mark.parametrize(
    ("who", "is_member", "is_owner"),
    [("owner", True, True), ("staff", True, True), ("member", True, False), ("outsider", False, False)],
)
def test_standing_in_a_campaign(request, campaign, member, outsider, who, is_member, is_owner):
    services.create_campaign(outsider, name="Elsewhere")
    user = request.getfixturevalue(who)
    assert access.is_member(user, campaign) == is_member
    assert access.is_owner(user, campaign.pk) == is_owner
    assert list(access.campaigns_of(user).filter(pk=campaign.pk)) == [campaign] * is_member
