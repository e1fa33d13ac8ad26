"""The page for a card that was taken away. Its secret stays in the link's fragment, and never comes here."""

from fastapi import APIRouter
from starlette.responses import Response

from companion.ui.passing import card_page
from companion.web.pages import see

router = APIRouter()


@router.get("/card")
async def folder() -> Response:
    return see("/card/")


# Not async: the first call loads the Traditional converter, which would hold up every table.
@router.get("/card/")
def page() -> Response:
    return Response(card_page.files()["index.html"], media_type="text/html")


@router.get("/card/card.js")
def script() -> Response:
    return Response(card_page.files()["card.js"], media_type="text/javascript")
