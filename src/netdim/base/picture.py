"""A figure that a notebook shows even where pyplot was never imported, and that finds fonts for any script."""

import base64
import functools
import io
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text


class Picture(Figure):
    def _repr_png_(self) -> bytes:
        return png(self)

    def draw(self, renderer: Any) -> None:
        for text in self.findobj(Text):
            if families := families_for(text.get_text().replace("\n", "")):
                text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
        super().draw(renderer)


def families_for(text: str) -> list[str] | None:
    """The installed fonts that `text` needs beside the default one. None if a letter is in no font."""
    families = [_family_with(letter) for letter in dict.fromkeys(text) if not letter.isascii()]
    return None if None in families else list(filter(None, families))


@functools.cache
def _family_with(letter: str) -> str | None:
    """Empty for the default font."""
    default = font_manager.findfont(font_manager.FontProperties())
    # matplotlib's font of last resort has a box for every letter.
    others = [
        (font.fname, font.name)
        for font in font_manager.fontManager.ttflist
        if "Last Resort" not in font.name and font.style == "normal" and font.weight == 400
    ]
    return next(
        (
            name
            for file, name in [(default, ""), *others]
            if font_manager.get_font(file).get_char_index(ord(letter))
        ),
        None,
    )


def png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", metadata={"Software": None})
    return file.getvalue()


def data_uri(figure: Figure) -> str:
    return f"data:image/png;base64,{base64.b64encode(png(figure)).decode()}"
