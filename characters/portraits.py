"""Turning a photo into a portrait."""

from io import BytesIO
from typing import IO

from engine.refusals import Refusal

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
SIZE = (480, 600)
# A JPEG can be decoded at an eighth of its size. The others are decoded whole.
MAX_MEGAPIXELS = {"JPEG": 65, "MPO": 65, "PNG": 25, "WEBP": 25}
TOO_HEAVY = f"That file is too large: a portrait has at most {MAX_MEGABYTES} MB."

_PAPER = "#f1e2bd"
_HEIC = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1")


def portrait_from(photo: IO[bytes]) -> bytes:
    """A small upright JPEG, cropped to the frame, that keeps nothing of the photo but its pixels."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # An idle server should not carry it.

    if photo.seek(0, 2) > MAX_BYTES:
        raise Refusal("portrait_too_large", TOO_HEAVY)
    photo.seek(4)
    if photo.read(8) in _HEIC:
        raise Refusal("bad_portrait", "That is a HEIC photo. Save it as a JPEG, or take a screenshot of it.")
    try:
        image: Image.Image = Image.open(photo, formats=("JPEG", "PNG", "WEBP"))
        if image.width * image.height > MAX_MEGAPIXELS[str(image.format)] * 1_000_000:
            raise _too_many_pixels()
        image.draft("RGB", (max(SIZE), max(SIZE)))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            image = image.point(lambda grey: grey / 256)  # Converting would clip it to white.
        # Faces are usually above the middle.
        image = ImageOps.fit(image.convert("RGBA"), SIZE, Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal("bad_portrait", "That file is not a JPEG, PNG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("bad_portrait", "That picture is damaged or incomplete. Try saving it again.") from None
    portrait, jpeg = Image.new("RGB", SIZE, _PAPER), BytesIO()
    portrait.paste(image, mask=image)
    portrait.save(jpeg, "JPEG", quality=82, optimize=True)
    return jpeg.getvalue()


def _too_many_pixels() -> Refusal:
    return Refusal(
        "portrait_too_large",
        f"That picture is too large: a JPEG has at most {MAX_MEGAPIXELS['JPEG']} megapixels, "
        f"and a PNG or WebP {MAX_MEGAPIXELS['PNG']}. Send a smaller copy.",
    )
