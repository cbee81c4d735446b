"""Writes this folder's workbooks: uv run --with openpyxl --with XlsxWriter make.py"""

from datetime import datetime

import openpyxl
import xlsxwriter


def write_runs() -> None:
    book = xlsxwriter.Workbook("runs.xlsx", {"date_1904": True})
    sheet = book.add_worksheet("Runs")
    bold = book.add_format({"bold": True})
    padded, version, money, time = (
        book.add_format({"num_format": code}) for code in ("00000", "0.00", "$0.00", "dd/mm/yyyy hh:mm")
    )
    sheet.merge_range("A1:H1", "Support runs, January", bold)
    sheet.write_row("A3", ["ID", "Agent", "Version", "Output", "Started at", "Latency (ms)", "Cost USD", "Passed"])
    sheet.merge_range("B4:B5", "support")
    for row, number in ((3, 42), (4, 43)):
        sheet.write(row, 0, number, padded)
        sheet.write(row, 2, 1.1, version)
    sheet.write_rich_string("D4", "It is ", bold, "in Porto", ".\nSorry & <thanks>")
    sheet.write_formula("D5", '=UPPER("ok")', None, "OK")
    sheet.write("E4", datetime(2026, 7, 31, 9, 30), time)
    sheet.write("F4", 1.234)
    sheet.write_formula("F5", "=2*4", None, 8)
    sheet.write("G4", 0.00125, money)
    sheet.write_column("H4", [True, False])
    sheet.set_row(4, options={"hidden": True})
    sheet.write("A6", "Total")
    sheet.write_formula("F6", "=SUM(F4:F5)", None, 9.234)
    sheet.write("A8", "Source: the help desk")
    hidden = book.add_worksheet("Lists")
    hidden.write_column("A1", ["low", "high"])
    hidden.hide()
    book.add_worksheet("Empty")
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": "=Runs!$F$4:$F$5"})
    book.add_chartsheet().set_chart(chart)
    book.close()


def write_faults() -> None:
    book = xlsxwriter.Workbook("faults.xlsx")
    sheet = book.add_worksheet()
    sheet.write_row("A1", ["id", "user_goal"])
    sheet.write_column("A2", ["a", "b", 12345678901234567890])
    sheet.write_formula("B2", "=1/0", None, "#DIV/0!")
    sheet.write_formula("B3", "=A2")
    sheet.write("B4", "Hello")
    book.close()


def write_cases() -> None:
    book = openpyxl.Workbook()
    book.remove(book.active)
    sheets = {
        "Dev": [
            ["Question", "Answer", "Ticket"],
            ["Where is order 8?", "In Porto", 1001],
            ["Total", "Your total is 5", 7],
        ],
        "Holdout": [["id", "user_goal"], ["h1", "Refund me"]],
        "Formulas": [["id", "user_goal"], ["f1", '=CONCAT("a", "b")']],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("cases.xlsx")

    far = openpyxl.Workbook()
    far.active["XFD1000000"] = "x"
    far.save("far.xlsx")


write_runs()
write_faults()
write_cases()
