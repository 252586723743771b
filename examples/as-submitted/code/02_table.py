import statistics

with open("derived/differences.txt") as file:
    differences = [float(line) for line in file]

with open("tables/table1.csv", "w") as file:
    print("trays,mean_mm,sd_mm", file=file)
    print(f"{len(differences)},{statistics.mean(differences):.1f},{statistics.stdev(differences):.1f}", file=file)
