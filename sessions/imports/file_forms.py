"""The forms that import files. A browser does not resend an upload, so its text is returned in an editable box."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaign.models import Campaign
from engine.core.refusals import Refusal
from engine.log.text import EXPORT_HEADERS, HEADERS_WITHIN, is_export
from sessions.imports.faults import MAX_BYTES, MAX_FILES, Fault, Source, check_bytes
from sessions.imports.logs import open_log_file, read_logs
from sessions.imports.nights import Reading
from sessions.imports.plays.new_plays import MAX_PLAYS_BYTES, NewPlays, check_sizes, is_plays_file
from sessions.imports.questions import Answers
from sessions.imports.spreadsheet import read_results
from sessions.imports.workbook import open_spreadsheet


class ImportForm(forms.Form):
    """A form that `review_import` can preview and import."""

    def read(self, answers: Answers) -> Reading:
        """Return the nights in a valid form. `answers` settle what is in doubt."""
        raise NotImplementedError

    @property
    def content(self) -> object:
        """Return all that was entered, as a value that is equal for a preview and for its confirmation."""
        raise NotImplementedError


class FilesForm(ImportForm):
    """Takes uploads, pasted text, and the boxes that hold the text of earlier uploads."""

    max_bytes, max_files = MAX_BYTES, MAX_FILES
    max_plays_bytes = 0  # set by a form that takes files of plays, which have a limit of their own
    export_headers = ""  # set by a form in which one exported log may exceed the size limit
    open_file: Callable[[str, bytes], list[Source]]

    def __init__(self, data: QueryDict | None, files: "MultiValueDict[str, UploadedFile[bytes]]") -> None:
        super().__init__(data)
        self.uploads = files.getlist("files")
        self.unopened: list[Fault] = []
        self.remarks: list[str] = []  # on what was left out when a file was opened
        data = data or QueryDict()
        self.pasted = _unix_newlines(data.get("pasted", ""))
        boxes = zip(data.getlist("file_name"), data.getlist("file_text"), strict=False)
        self.kept = [Source(name, _unix_newlines(text)) for name, text in boxes if text.strip()]

    @property
    def sources(self) -> list[Source]:
        return [*self.kept, Source(_("Pasted text"), self.pasted)] if self.pasted.strip() else self.kept

    @property
    def content(self) -> object:
        return self.kept, self.pasted

    def clean(self) -> dict[str, Any]:
        kept = self.kept
        try:
            _check_files(len(self.uploads))
            self._check_uploads()
            self._open_uploads()
            _check_files(len(self.kept))
            self._check_size(self.sources)
        except Refusal as refusal:
            self.kept = kept
            raise forms.ValidationError(refusal.message) from None
        if not (self.sources or self.unopened or self.remarks):
            raise forms.ValidationError(_("There is nothing here to bring in. Choose a file, or paste its text."))
        return self.cleaned_data

    def _check_uploads(self) -> None:
        if not self._is_one_export([_start_of(upload) for upload in self.uploads]):
            check_bytes(sum(upload.size or 0 for upload in self.uploads))

    def _check_size(self, sources: list[Source]) -> None:
        if not self._is_one_export([source.text for source in sources]):
            check_bytes(sum(len(source.text.encode()) for source in sources))

    def _is_one_export(self, logs: Sequence[str | bytes]) -> bool:
        return bool(self.export_headers) and len(logs) == 1 and is_export(logs[0])

    def _open_uploads(self) -> None:
        opened: list[Source] = []
        for upload in self.uploads:
            name = upload.name or _("A file")
            try:
                sources = self.open_file(name, upload.read())
                if not all(source.text.strip() for source in sources):
                    raise Refusal("empty_file", _("This file is empty."))
            except Refusal as refusal:
                self.unopened.append(Fault(name, refusal.message))
            else:
                opened += [Source(name, _unix_newlines(text)) for name, text in sources]
                self._check_size(opened)
        # A file that is uploaded again has been corrected elsewhere, so it replaces the box with its old text.
        names = {source.name for source in opened}
        self.kept = [source for source in self.kept if source.name not in names] + opened


class LogsForm(FilesForm):
    export_headers = EXPORT_HEADERS
    open_file = staticmethod(open_log_file)

    def read(self, answers: Answers) -> Reading:
        reading = read_logs(self.sources)
        reading.faults += self.unopened
        return reading


class SpreadsheetForm(FilesForm):
    """Takes spreadsheets. Given a campaign, it also takes the new plays in files from BG Stats and BoardGameGeek."""

    max_plays_bytes = MAX_PLAYS_BYTES

    def __init__(
        self,
        data: QueryDict | None,
        files: "MultiValueDict[str, UploadedFile[bytes]]",
        campaign: Campaign | None = None,
    ) -> None:
        super().__init__(data, files)
        if campaign is None:
            self.open_file, self.max_plays_bytes = open_spreadsheet, 0
            return
        plays = NewPlays(campaign)
        self.open_file, self.remarks = plays.open, plays.remarks
        if is_plays_file(self.pasted):
            self.uploads.append(SimpleUploadedFile(_("Pasted text"), self.pasted.encode()))
            self.pasted = ""
        # A file's box holds only its new plays, so the page sends back what was said of the others.
        if data and self.kept and not self.uploads:
            self.remarks += data.getlist("remark")

    def _check_uploads(self) -> None:
        check_sizes((_start_of(upload), upload.size or 0) for upload in self.uploads)

    def read(self, answers: Answers | bool | None) -> Reading:
        """In place of `answers`, a caller may say only whether dates have the day first."""
        if isinstance(answers, Answers):
            reading = read_results(self.sources, answers=answers)
        else:
            reading = read_results(self.sources, day_first=answers)
        reading.remarks[:0] = self.remarks
        reading.faults += self.unopened
        return reading


def _start_of(upload: "UploadedFile[bytes]") -> bytes:
    start = upload.read(HEADERS_WITHIN)
    upload.seek(0)
    return start


def _check_files(count: int) -> None:
    if count > MAX_FILES:
        message = _("An import takes at most {most} files. Bring them in a part at a time.")
        raise Refusal("too_many_files", message.format(most=MAX_FILES))


def _unix_newlines(text: str) -> str:
    """Undo a browser's habit of sending every line break back as CRLF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
