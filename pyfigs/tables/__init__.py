"""The book's tables: each takes a result and returns a `Table`."""

from pyfigs.tables.completion import completion_by_rank as completion_by_rank
from pyfigs.tables.eigenvalues import loadings_and_eigenvalues as loadings_and_eigenvalues
from pyfigs.tables.eigenvalues import variance_shares as variance_shares
from pyfigs.tables.maps import map_fidelity as map_fidelity
from pyfigs.tables.profiles import profile_loadings as profile_loadings
from pyfigs.tables.profiles import profile_means as profile_means
from pyfigs.tables.profiles import staff_variables as staff_variables
from pyfigs.tables.questionnaire import apa as apa
from pyfigs.tables.questionnaire import rotated_items as rotated_items
from pyfigs.tables.questionnaire import trait as trait
from pyfigs.tables.rebuilding import rebuilt_cell as rebuilt_cell
from pyfigs.tables.records import credited_clause as credited_clause
from pyfigs.tables.table import Table as Table
from pyfigs.tables.trust import retention_rules as retention_rules
from pyfigs.tables.trust import stability_by_setting as stability_by_setting
from pyfigs.tables.trust import without_rows as without_rows
from pyfigs.tables.variables import arrows as arrows
from pyfigs.tables.variables import overview as overview
from pyfigs.tables.variables import score_terms as score_terms
