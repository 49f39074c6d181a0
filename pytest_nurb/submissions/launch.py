from pytest_nurb.submissions.paid_runs.rounds import check_ready as check_ready
