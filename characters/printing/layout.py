"""Lay out the printed sheet. It fits both A4 and Letter unscaled, so the outlines for cards stay poker size."""

from io import BytesIO
from threading import Lock

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from characters.printing.pen import BLACK, BOLD, DUST, FADED, INK, PLAIN, RED, RULE, WHITE, Pen, lacking, wrapped
from characters.printing.printout import Printout
from characters.selectors import ToldScar
from characters.unlocks import unlocks_of
from engine.advancement.career import UNLOCKS_AT
from engine.advancement.lines import advances_to_spend, date_in_figures, track_ahead
from engine.core.cards import Pile, Suit
from engine.core.language import language
from engine.rules.help.powers import power_of
from engine.rules.help.setup import short_start, what_to_deal
from engine.text.words import listed, pile_name, say

CARD_WIDTH, CARD_HEIGHT, GAP = 63 * mm, 88 * mm, 10
COLUMNS = [number * (CARD_WIDTH + GAP) for number in range(3)]
WIDTH, HEIGHT = COLUMNS[-1] + CARD_WIDTH, 748
BESIDE_PORTRAIT, QR_SIZE = 142, 76

# reportlab's font subsetting is not thread-safe: it moves a cursor in the shared font file.
_ONE_AT_A_TIME = Lock()


def draw(printout: Printout, paper: tuple[float, float]) -> bytes:
    """Return the sheet as a PDF, on paper of this width and height in points."""
    pdf = BytesIO()
    with _ONE_AT_A_TIME:
        canvas = Canvas(pdf, pagesize=paper, initialFontName=PLAIN, lang=language())  # type: ignore[arg-type]  # bad stub
        canvas.setTitle(printout.profile.poster.sheet.name if printout.profile else _("Character sheet"))
        canvas.setAuthor("Fronteira")
        canvas.setViewerPreference("PrintScaling", "None")  # English: keywords of PDF
        canvas.translate((paper[0] - WIDTH) / 2, (paper[1] + HEIGHT) / 2)
        _Page(Pen(canvas), printout).draw()
        canvas.save()
    return pdf.getvalue()


class _Page:
    def __init__(self, pen: Pen, printout: Printout) -> None:
        self.pen, self.printout, self.rules = pen, printout, printout.campaign.ruleset
        self.poster = printout.profile.poster if printout.profile else None
        self.sheet = self.poster.sheet if self.poster else None

    def draw(self) -> None:
        self.masthead()
        self.portrait(30)
        self.identity(30)
        self.unlocks(198)
        self.scars(270)
        face_down = pgettext("a pile on the printed sheet", "face down")
        for x, stat in zip(COLUMNS, Pile, strict=False):
            self.track(x, 418, stat)
            self.place(x, 484, pile_name(stat, self.rules.edition), face_down)
        self.wins(COLUMNS[2], 418)
        self.place(COLUMNS[2], 484, _("Stash"), say(self.rules.edition, "Bounties, face up"))
        self.footer()

    def masthead(self) -> None:
        retired = self.sheet is not None and self.sheet.retired
        end = self.pen.label(0, 12, _("Retired") if retired else _("Wanted"), 15)
        self.pen.text(WIDTH, 12, self.printout.campaign.name, 10, BOLD, FADED, width=WIDTH - end - 20, align=1)
        self.pen.rule(0, 18, WIDTH, INK, 2)
        self.pen.rule(0, 21.5, WIDTH, INK)

    def portrait(self, y: float) -> None:
        self.pen.box(0, y, 128, 158, weight=1.5)
        if self.printout.portrait:
            self.pen.picture(4, y + 4, 120, 150, self.printout.portrait)
        elif self.sheet:
            self.pen.box(4, y + 4, 120, 150, edge=RULE, fill=DUST)
            self.pen.suit(64, y + 79, 36, self.sheet.suit)
        else:
            self.pen.box(4, y + 4, 120, 150, edge=RULE)
            self.pen.label(64, y + 146, _("Likeness"), 6.5, FADED, 0.5)

    def identity(self, y: float) -> None:
        pen, x = self.pen, BESIDE_PORTRAIT
        width = WIDTH - x - QR_SIZE - 14
        pen.qr(WIDTH - QR_SIZE, y + 2, QR_SIZE, self.printout.link)
        caption = _("The live sheet") if self.sheet else _("The legends")
        pen.label(WIDTH - QR_SIZE / 2, y + QR_SIZE + 15, caption, 6, FADED, 0.5)
        if self.poster is None:
            self.blank_identity(x, y, width)
            return
        sheet = self.poster.sheet
        size = next(it for it in range(40, 0, -1) if len(wrapped(sheet.name, BLACK, it, width)) * it * 1.1 <= 62)
        for number, line in enumerate(reversed(wrapped(sheet.name, BLACK, size, width))):
            pen.text(x, y + 54 - number * size * 1.1, line, size, BLACK)
        pen.suit(x + 7, y + 76, 7, sheet.suit)
        end = pen.label(x + 20, y + 80, sheet.suit.faction, 11) + 6
        played_by = _("played by {player}").format(player=self.poster.player.name)
        pen.text(end, y + 80, played_by, 10, PLAIN, FADED, width=x + width - end)
        pen.box(x, y + 102, WIDTH - x, 56, edge=DUST, fill=DUST, radius=3)
        # A retired legend has no more use for its faction's power.
        if sheet.retired and self.poster.epitaph:
            heading, text = _("Epitaph"), self.poster.epitaph
        else:
            name, text = power_of(sheet.suit, self.rules, rot=sheet.rot)
            heading = _("{power}, with the Rot").format(power=name) if sheet.rot else name
        pen.label(x + 10, y + 118, heading, 8.5)
        pen.paragraph(x + 10, y + 133, text, 10, WIDTH - x - 20, INK)

    def blank_identity(self, x: float, y: float, width: float) -> None:
        for down, label in ((28, _("Name")), (58, _("Played by"))):
            self.pen.rule(x, y + down, width, INK)
            self.pen.label(x, y + down + 9, label, 6, FADED)
        self.pen.label(x, y + 91, _("Faction"))
        for number, suit in enumerate(Suit):
            top = y + 98 + number * 16
            self.pen.tick_box(x, top, 10, False)
            self.pen.suit(x + 20, top + 5, 5, suit)
            self.pen.text(x + 29, top + 8, suit.faction, 8.5, BOLD)
            self.pen.fitted(x + 82, top + 8, power_of(suit, self.rules).line, 8, WIDTH - x - 82)

    def unlocks(self, y: float) -> None:
        for x, (_name, heading, line, held) in zip(COLUMNS, unlocks_of(self.sheet, self.rules.edition), strict=True):
            self.pen.box(x, y, CARD_WIDTH, 54, edge=INK if held else RULE, weight=1.5 if held else 0.8, radius=3)
            self.pen.tick_box(x + 9, y + 8, 13, held)
            self.pen.label(x + 29, y + 18.5, heading, 11)
            self.pen.paragraph(x + 9, y + 34, line, 8, CARD_WIDTH - 16)

    def scars(self, y: float) -> None:
        pen, total = self.pen, self.poster.scars if self.poster else 0
        end = pen.label(0, y + 2, _("Scars"), 11)
        if total:
            pen.text(end + 5, y + 2, str(total), 11, BLACK, RED)
        fresh = _("Fresh scar: the next game starts short")
        start = WIDTH - pen.length(fresh, 8) - 15
        pen.tick_box(start, y - 7, 10, self.sheet is not None and self.sheet.scarred)
        pen.text(start + 15, y + 1, fresh, 8, PLAIN, FADED)
        scars = self.printout.profile.scars[::-1] if self.printout.profile else []
        if total > len(scars):
            note = _("the latest {count}; the live sheet has them all").format(count=len(scars))
            pen.fitted(end + 40, y + 1, note, 8, start - end - 50)
        columns, rows, size = (2, 6, 9.0) if total <= 12 else (3, 14, 6.5)
        width, step = (WIDTH - GAP * (columns - 1)) / columns, 126 / rows
        for number in range(columns * rows):
            x, base = number // rows * (width + GAP), y + 8 + (number % rows + 1) * step
            pen.rule(x, base, width, weight=0.4)
            if number < len(scars):
                self.scar(x, base - step / 4, scars[number], size, width)

    def scar(self, x: float, y: float, scar: ToldScar, size: float, width: float) -> None:
        if scar.night is None:
            self.pen.fitted(x, y, _("From a night that was not logged"), size, width)
            return
        end = self.pen.text(x, y, date_in_figures(scar.night.date), size, BOLD) + size / 2
        where = " · ".join(filter(None, (scar.story,) if scar.story else (scar.night.title, scar.scene)))
        self.pen.text(end, y, where, size, width=x + width - end)

    def track(self, x: float, y: float, stat: Pile) -> None:
        pen, value = self.pen, self.sheet.stat(stat) if self.sheet else None
        end = pen.label(x, y + 8, pile_name(stat, self.rules.edition), 11)
        if value is not None:
            pen.text(end + 5, y + 8, str(value), 11, BLACK, RED)
        for point in range(1, UNLOCKS_AT + 1):
            left, filled = x + (point - 1) * 33, value is not None and point <= value
            pen.box(left, y + 15, 29, 29, fill=INK if filled else WHITE, weight=1.2, radius=14.5)
            if point == UNLOCKS_AT:
                pen.box(left + 2.5, y + 17.5, 24, 24, weight=0.5, radius=12)
            pen.text(left + 14.5, y + 34, str(point), 13, BLACK, WHITE if filled else RULE, align=0.5)
        ahead = track_ahead(self.sheet, stat) if self.sheet else _("At 5 it drops to 1, with an unlock")
        pen.fitted(x, y + 57, ahead, 8, CARD_WIDTH)

    def wins(self, x: float, y: float) -> None:
        pen, sheet = self.pen, self.sheet
        end = pen.label(x, y + 8, _("Wins"), 11)
        if sheet is None:
            pen.box(x, y + 15, CARD_WIDTH, 29, edge=RULE, radius=3)
            pen.fitted(x, y + 57, _("Each win adds a point to one track"), 8, CARD_WIDTH)
            return
        end = pen.text(end + 5, y + 8, str(sheet.wins), 11, BLACK, RED)
        if sheet.advances_owed:
            pen.fitted(WIDTH, y + 8, advances_to_spend(sheet), 8, WIDTH - end - 6, BOLD, RED, align=1)
        if not sheet.retired:
            pen.box(x, y + 15, CARD_WIDTH, 29, edge=DUST, fill=DUST, radius=3)
            deal = _("Deal {cards}").format(cards=what_to_deal(sheet.legend, self.rules))
            pen.fitted(x + CARD_WIDTH / 2, y + 33, deal, 9.5, CARD_WIDTH - 8, BOLD, INK, align=0.5)
            pen.fitted(x, y + 57, short_start(sheet.legend, self.rules), 8, CARD_WIDTH)

    def place(self, x: float, y: float, name: str, hint: str) -> None:
        pen, middle = self.pen, x + CARD_WIDTH / 2
        pen.box(x, y, CARD_WIDTH, CARD_HEIGHT, weight=1.2, radius=9)
        pen.box(x + 6, y + 6, CARD_WIDTH - 12, CARD_HEIGHT - 12, edge=RULE, weight=0.5, radius=5)
        for number, suit in enumerate(Suit):
            pen.suit(middle + (number - 1.5) * 17, y + 100, 5, self.sheet.suit if self.sheet else suit, RULE)
        pen.label(middle, y + 131, name, 16, FADED, 0.5)
        pen.text(middle, y + 148, hint, 9, PLAIN, FADED, align=0.5)

    def footer(self) -> None:
        credit = _("Fronteira is an unofficial fan project")
        if missing := lacking(self.printout.typed):
            codes = [f"U+{ord(letter):04X}" for letter in missing[:4]]
            if len(missing) > 4:
                codes.append(pgettext("after a list of letters", "more"))
            note = _("The font lacks {codes}. Each is printed as “?”: write it in by hand.").format(codes=listed(codes))
            self.pen.fitted(0, HEIGHT - 2, note, 7, WIDTH - self.pen.length(credit, 6.5) - GAP, BOLD, RED)
        self.pen.text(WIDTH, HEIGHT - 2, credit, 6.5, PLAIN, FADED, align=1)
