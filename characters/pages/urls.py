from django.urls import path

from characters.pages import views

urlpatterns = [
    path("characters/<uuid:character_id>/", views.character, name="character"),
    path("characters/<uuid:character_id>/advance/", views.advance, name="character_advance"),
    path("players/<uuid:player_id>/new-character/", views.create, name="character_create"),
]
