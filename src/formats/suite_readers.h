/* The readers of a suite that is one file. Each appends its rows from UTF-8 text. A feature that a
 * row leaves open is filled in only where the model forces its value. */
#pragma once

#include "model/model.h"
#include "model/suite.h"

typedef bool SuiteReader(const Model *model, const char *path, const char *text, size_t length,
                         TestSuite *suite, GError **error);

SuiteReader suite_read_sheet; /* our CSV, FeatureIDE's, or a run's results */
SuiteReader suite_read_json;  /* the job matrix that suite_write makes */
