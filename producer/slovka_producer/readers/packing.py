"""The zipped XML in which workbooks and Word documents are kept, read within limits."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, TypeAlias
from zipfile import BadZipFile, ZipFile

from lxml import etree

from slovka_producer.readers.limits import MAX_PACKING_RATIO, MAX_UNPACKED, MAX_XML_PIECE, MEGABYTE
from slovka_producer.readers.notes import refusal

XmlElement: TypeAlias = etree._Element
_SMALL = 10 * MEGABYTE  # unpacked; any ratio is harmless below it
_CHUNK = 2**16
# RuntimeError is how zipfile reports a password and an unknown packing. The last two are a part
# or an attribute that is missing, and an attribute that is no number.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, etree.LxmlError, LookupError, ValueError)


@contextmanager
def open_archive(file: BinaryIO) -> Iterator[ZipFile]:
    """Whatever goes wrong with its content inside the block refuses the file as damaged."""
    try:
        with ZipFile(file) as archive:
            yield archive
    except _DAMAGE:
        raise refusal("damaged") from None


def checked_size(archive: ZipFile) -> int:
    """The size unpacked, of an archive that is whole and within the limits."""
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MAX_UNPACKED or unpacked > max(_SMALL, MAX_PACKING_RATIO * packed):
        size, limit = unpacked // MEGABYTE, MAX_UNPACKED // MEGABYTE
        raise refusal("unpacks", size=size, limit=limit, ratio=MAX_PACKING_RATIO)
    if archive.testzip():  # a part that understates its size fails its checksum
        raise refusal("damaged")
    return unpacked


def elements(archive: ZipFile, part: str, *tags: str) -> Iterator[XmlElement]:
    """Streams the elements of these names in any namespace. A missing part has none."""
    name = next((name for name in archive.namelist() if name.lower() == part.lower()), None)
    if name is None:
        return
    parser = etree.XMLPullParser(
        ["end"], tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False
    )
    held = 0
    with archive.open(name) as source:
        for chunk in iter(partial(source.read, _CHUNK), b""):
            if (held := held + len(chunk)) > MAX_XML_PIECE:
                raise refusal("large_part", limit=MAX_XML_PIECE // MEGABYTE)
            parser.feed(chunk)
            for _, element in parser.read_events():
                assert isinstance(element, XmlElement)
                yield element
                held = 0
                element.clear()
                while (parent := element.getparent()) is not None and parent[0] is not element:
                    del parent[0]
    parser.close()


def links(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that a part refers to, by the link's id."""
    folder, name = posixpath.split(part)
    found = elements(archive, f"{folder}/_rels/{name}.rels", "Relationship")
    targets = {link.get("Id", ""): posixpath.join(folder, link.get("Target", "")) for link in found}
    return {id_: posixpath.normpath(target).lstrip("/") for id_, target in targets.items()}


def local_name(element: XmlElement) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: XmlElement | None) -> dict[str, str]:
    """By their names without the namespace."""
    items = [] if element is None else element.items()
    return {str(name).rpartition("}")[2]: str(value) for name, value in items}


def is_on(switch: XmlElement | None) -> bool:
    """Office's `<strike/>` is on, and its `<strike val="0"/>` off."""
    return switch is not None and attributes(switch).get("val") not in ("0", "false", "off")
