import csv
import os

os.chdir("C:/Users/me/Documents/seedlings")

with open("data/Heights.csv", newline="") as file:
    heights = {(row["tray"], row["treatment"]): float(row["height_mm"]) for row in csv.DictReader(file)}

with open("derived/differences.txt", "w") as file:
    for tray in sorted({tray for tray, _ in heights}):
        print(heights[tray, "shade"] - heights[tray, "sun"], file=file)
