"""Students' pictures and documents, in the forms that a page can hold."""

import io
from base64 import b64encode
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from PIL import Image, ImageOps

LONGEST_SIDE = 1600  # pixels: a photographed page stays legible
SMALL_PICTURE = 100_000  # bytes; a larger one is scaled down and compressed
MAX_PIXELS = 80_000_000
_PICTURE_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]
_BROWSERS_SHOW = {"PNG", "JPEG", "GIF", "WEBP"}
_TEXT_SUFFIXES = {".md", ".txt", ".tex", ".py", ".csv"}


@dataclass(frozen=True)
class Document:
    """`content` is a data URI, but for the kind `text`. A `file` can only be downloaded."""

    kind: Literal["picture", "pdf", "text", "file"]
    content: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "Document":
        if PurePosixPath(name).suffix.lower() in _TEXT_SUFFIXES:
            return cls("text", content.decode("utf-8-sig", errors="replace"))
        if content.startswith(b"%PDF"):
            return cls("pdf", _uri("application/pdf", content))
        if uri := picture_uri(content):
            return cls("picture", uri)
        return cls("file", _uri("application/octet-stream", content))


def picture_uri(content: bytes) -> str | None:
    """For an `<img>` only, where a browser runs none of an SVG's scripts. None if no picture."""
    start = content[:1000].lstrip().lower()
    if start.startswith((b"<svg", b"<?xml", b"<!doctype svg")) and b"<svg" in start:
        return _uri("image/svg+xml", content)
    try:
        with Image.open(io.BytesIO(content), formats=_PICTURE_FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                return None
            if len(content) <= SMALL_PICTURE and picture.format in _BROWSERS_SHOW:
                return _uri(Image.MIME[picture.format], content)
            if picture.format == "TIFF" and getattr(picture, "is_animated", False):
                return None  # a scan of several pages, of which only the first would show
            return _uri("image/jpeg", _compressed(picture))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _compressed(picture: Image.Image) -> bytes:
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1)
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    paper = Image.new("RGB", upright.size, "white")  # or a transparent drawing would turn black
    paper.paste(upright, mask=upright)
    buffer = io.BytesIO()
    paper.save(buffer, "JPEG", quality=80)
    return buffer.getvalue()


def _uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
