"""The names of the tables' columns."""

ACADEMIC = [
    "admission_grade",
    "age",
    "enrolled_1st",
    "approved_1st",
    "grade_1st",
    "enrolled_2nd",
    "approved_2nd",
    "grade_2nd",
]
GRADES = ["grade_1st", "grade_2nd", "admission_grade"]  # the rest are whole numbers
OUTCOMES = ["Dropout", "Enrolled", "Graduate"]
DETAILS = ["degree", "credited_1st", "credited_2nd"]

CAREER = [
    "Age",
    "TotalWorkingYears",
    "MonthlyIncome",
    "JobLevel",
    "YearsAtCompany",
    "YearsInCurrentRole",
    "YearsWithCurrManager",
    "YearsSinceLastPromotion",
    "NumCompaniesWorked",
]

ITEMS = [f"{trait}{item}" for trait in "ACENO" for item in range(1, 6)]
