"""A new model or field must be put in the archive, or left out on purpose. Either way, it is listed here."""

from django.apps import apps

from campaign.models import Campaign, Player, Season
from characters.models import Character, Correction, Entry, Kind, Portrait, Renaming
from sessions.archive import format as fmt
from sessions.models import Revision, RevisionKind, Seat, Session
from story.models import Page, Version

ACCOUNTS_AND_SECRETS = {
    "User",
    "Membership",
    "Removal",
    "Invitation",
    "Receipt",
    "ShareLink",
    "PosterLink",
    "Token",
    "Pairing",
    "Webhook",
    "Delivery",
    "VacatedSeat",
    "HookDeck",  # It would tell the reader which twists the Marshals were dealt.
}
CACHES = {"Change", "CachedCareer", "CachedScar", "Tally", "TalliedResult", "Name", "Mention"}

ARCHIVED = {
    Campaign: "name edition house_rules show_odds way language next_night_at next_night_offset",
    Season: "campaign name starts",
    Player: "campaign name",
    Character: "player name former_names suit former_suits story epitaph created_at",
    Portrait: "character image",
    Correction: "campaign character subject kind old new at",
    Renaming: "character old new at",
    Entry: "player character kind session date order title details entered_at",
    Session: "campaign title date order marshal edition house_rules deck external_id created_at voided engine_version "
    "status ending winner next_marshal",
    Seat: "session position player face character legend mismatch won out outlaw scar_story",
    Revision: "session number kind at kept moves headers reason",
    Page: "campaign title former_titles kind text secret closed created_at updated_at deleted_at",
    Version: "page number title kind text secret at",
}
MADE_ANEW = {
    Page: "sort_key version search_text",
    Campaign: "created_at hidden_at sort_key next_night_changes",
    Player: "name_key sort_key",
    Character: "sort_key",
    Portrait: "digest",
    Session: "revision move_count position settled search_text updated_at",
}
# Without its receipt, a night that is sent again is compared with the stored one.
ABOUT_PHONES = {"PocketReceipt"}
# These name accounts or guests, say where a hidden card lies or who may see it, or matter only at the table.
LEFT_OUT = {
    Page: "author",
    Version: "by",
    Player: "user",
    Renaming: "by",
    Correction: "by",
    Entry: "entered_by",
    Session: "logger seen marshal_came_late marshal_guest marshal_link_uses marshal_changed_hands dealer rewound undos",
    Seat: "guest link_uses changed_hands done_at chair",
    Revision: "actor handed_to dealers redo awaited",
}


def test_every_model_is_archived_or_left_out_on_purpose():
    ours = [
        model
        for app in ("campaign", "characters", "game_sessions", "story", "api")
        for model in apps.all_models[app].values()
    ]
    names = {model.__name__ for model in ours if not model._meta.auto_created and not model._meta.proxy}
    assert names == {model.__name__ for model in ARCHIVED} | ACCOUNTS_AND_SECRETS | CACHES | ABOUT_PHONES


def test_every_field_is_archived_or_left_out_on_purpose():
    for model in ARCHIVED:
        listed = {name for table in (ARCHIVED, MADE_ANEW, LEFT_OUT) for name in table.get(model, "").split()}
        assert {field.name for field in (*model._meta.fields, *model._meta.many_to_many)} - {"id"} == listed, model


def test_every_kind_of_revision_and_of_entry_has_its_place():
    assert set(fmt.Revision.model_json_schema()["properties"]["kind"]["enum"]) == set(RevisionKind.values)
    assert set(fmt.Entry.model_json_schema()["properties"]["fact"]["discriminator"]["mapping"]) == set(Kind.values)
    assert set(fmt.Correction.model_json_schema()["properties"]["kind"]["enum"]) == set(Correction.Kind.values)
