// Reads one student's results out of the ledgers.
#pragma once

#include <cstddef>

#include "grader/reports/report.h"
#include "grader/run/grading.h"
#include "grader/run/records.h"

namespace djc::grader {

Sheet sheetOf(std::size_t student, const Records& records, const Grading& grading, const Stop& stop);

}  // namespace djc::grader
