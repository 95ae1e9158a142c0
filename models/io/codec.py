"""Plain data to msgpack and back. Arrays travel as an extension type, and dataclasses as maps."""

import dataclasses
from typing import Any

import msgpack
lazy import numpy as np

ARRAY = 1
NUMERIC_KINDS = "biuf"


def pack(data: Any) -> bytes:
    return msgpack.packb(data, default=_encode)


def unpack(raw: bytes) -> Any:
    """Raises ValueError for bytes that are not one whole, valid value."""
    try:
        return msgpack.unpackb(raw, ext_hook=_decode, strict_map_key=False)
    except (msgpack.UnpackException, TypeError, ValueError) as error:
        raise ValueError(f"not valid msgpack ({str(error) or type(error).__name__})") from error


def _encode(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if getattr(value, "dtype", None) is None or value.dtype.kind not in NUMERIC_KINDS:
        raise TypeError(f"{type(value).__name__} is not plain data")
    if value.ndim == 0:
        return value.item()
    return msgpack.ExtType(ARRAY, msgpack.packb([value.dtype.str, value.shape, value.tobytes()]))


def _decode(code: int, raw: bytes) -> Any:
    if code != ARRAY:
        raise ValueError(f"unknown extension {code}")
    dtype, shape, data = msgpack.unpackb(raw)
    if np.dtype(dtype).kind not in NUMERIC_KINDS:
        raise ValueError(f"an array of {dtype}")
    return np.frombuffer(data, dtype).reshape(shape).copy()
