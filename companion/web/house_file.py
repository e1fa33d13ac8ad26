"""House rules as a file: download and upload."""

from fastapi import APIRouter

router = APIRouter()
