"""LibreOffice Calc recalculating a realm's month, as a judge's spreadsheet would work it out."""

import shutil
import subprocess
from statistics import median

import openpyxl

_MODULE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Main
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  book = StarDesktop.loadComponentFromURL("{book}", "_blank", 0, hidden())
  book.calculateAll()
  Open "{times}" For Output As #1
  For run = 1 To 5
    start = GetSystemTicks()
    book.calculateAll()
    Print #1, GetSystemTicks() - start
  Next
  Close #1
  book.close(True)
  StarDesktop.terminate()
End Sub
</script:module>
"""


def _write_sheet(path, drafts):
    """Revenue, tax from vassals, each expense, the treasury, and population dice: no towns, morale, history or undo.

    A liege's vassals are neighbouring rows, which spares the sheet a SUMIF.
    """
    book = openpyxl.Workbook(write_only=True)
    vassals = {}
    for number, draft in enumerate(drafts, 1):
        vassals.setdefault(draft["liege"], []).append(number)
    sheet = book.create_sheet()
    for n, draft in enumerate(drafts, 1):
        under = vassals.get(draft["name"])
        revenue = [
            f"=B{n}*D{n}",
            f"=B{n}*4",
            f"=B{n}*2",
            f"=SUM(L{under[0]}:L{under[-1]})" if under else 0,
            f"=SUM(E{n}:H{n})",
        ]
        costs = [
            f"=B{n}*2",
            f"=ROUND(C{n}*0.005,2)",
            f"=ROUND(I{n}*0.2,2)",
            f"=ROUND(I{n}*0.1,2)",
            f"=ROUND(B{n}*5/3,2)",
        ]
        dice = f"=ROUNDUP(B{n}/1000,0)*RANDBETWEEN(1,10)"
        closing = [f"=I{n}-SUM(J{n}:N{n})", 0, f"=O{n}+P{n}", dice, dice, f"=MIN(12500,MAX(0,B{n}+R{n}-S{n}))"]
        sheet.append(
            [draft["name"], draft["families"], draft["stronghold"] / 100, 3 + n % 7, *revenue, *costs, *closing]
        )
    book.save(path)


def recalculation(folder, drafts):
    """Seconds, without starting or loading. None where it is not installed."""
    office = shutil.which("soffice")
    if office is None:
        return None
    book = folder / "realm.xlsx"
    times = folder / "times.txt"
    profile = folder / "profile"
    _write_sheet(book, drafts)
    command = [office, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    subprocess.run([*command, "--terminate_after_init"], check=True, capture_output=True, timeout=300)
    module = profile / "user" / "basic" / "Standard" / "Module1.xba"
    module.write_text(_MODULE.format(book=book.as_uri(), times=times.as_uri()), encoding="utf-8")
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, capture_output=True, timeout=600)
    return median(map(float, times.read_text().split())) / 1000
