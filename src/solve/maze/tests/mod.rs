mod oracle;
mod searching;
