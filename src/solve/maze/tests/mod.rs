mod budgets;
mod generating;
mod opposing;
mod oracle;
mod scenarios;
mod searching;
