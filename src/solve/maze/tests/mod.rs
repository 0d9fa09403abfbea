mod budgets;
mod generating;
mod oracle;
mod searching;
