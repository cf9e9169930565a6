"""From a password to a token."""

from http import HTTPStatus
from typing import Annotated

from axes.handlers.proxy import AxesProxyHandler
from django.contrib.auth import authenticate
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from pydantic import Field
from rest_framework.request import Request

from api import services
from api.endpoint import Endpoint, respond
from api.parsing import body_of
from api.problems import problem
from api.shapes import Answer, Body
from campaign.models import User


class NewToken(Body):
    # PostgreSQL cannot even search for a NUL.
    username: Annotated[str, Field(max_length=150, pattern=r"^[^\x00]*$")]
    password: Annotated[str, Field(max_length=4096)]
    name: str = "Unnamed"


class TokenAnswer(Answer):
    token: str
    name: str


class Tokens(Endpoint):
    authentication_classes = ()
    permission_classes = ()

    def post(self, request: Request) -> HttpResponse:
        body = body_of(request, NewToken)
        # django-axes marks a lockout on the request, and its middleware sees only the one that Django made.
        user = authenticate(request._request, username=User.normalize_username(body.username), password=body.password)
        if user is None:
            return problem(HTTPStatus.UNAUTHORIZED, "bad_credentials", "The username or the password is wrong.")
        AxesProxyHandler.reset_attempts(ip_address=request.META["REMOTE_ADDR"], username=user.username)
        token, secret = services.create_token(user, body.name)
        response = respond(TokenAnswer(token=secret, name=token.name), HTTPStatus.CREATED)
        add_never_cache_headers(response)
        return response
