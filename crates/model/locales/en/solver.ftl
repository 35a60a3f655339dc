### Errors from the planner, the engines and jobs.
