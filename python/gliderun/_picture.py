"""A picture in memory."""

import base64


class Picture(bytes):
    """The content of a PNG or GIF file, which a notebook shows as the image."""

    def _repr_png_(self) -> bytes | None:
        return None if self.startswith(b"GIF") else bytes(self)

    def _repr_html_(self) -> str | None:
        # Not every notebook shows the image/gif type.
        if not self.startswith(b"GIF"):
            return None
        return f'<img src="data:image/gif;base64,{base64.b64encode(self).decode()}">'

    def __repr__(self) -> str:
        return f"<picture of {len(self)} bytes>"
