import type { Examples } from "../../rule.ts";

const disk = (attribute: string): Record<string, string> => ({
  "main.tf": `
    variable "disk" { type = object({ size = number }) }
    output "size" { value = var.disk == null ? 0 : var.disk.${attribute} }
  `,
});

const providing = (used: string): Record<string, string> => ({
  "main.tf": `
    provider "aws" {
      alias  = "edge"
      region = var.region
    }
    resource "aws_sqs_queue" "jobs" { provider = ${used} }
  `,
});

const remote = (read: string): Record<string, string> => ({
  "main.tf": `
    data "terraform_remote_state" "network" { backend = "local" }
    output "vpc" { value = data.terraform_remote_state.network.${read} }
  `,
});

const opening = (iterator: string): Record<string, string> => ({
  "main.tf": `
    resource "aws_security_group" "web" {
      dynamic "ingress" {
        for_each = [80, 443]
        content { from_port = ${iterator}.value }
      }
    }
  `,
});

export const examples: Examples = {
  fails: [
    {
      files: {
        "main.tf": `
            variable "environment" {}
            output "name" {
              value = "api-\${var.enviroment}"
            }
          `,
      },
      fixed: {
        "main.tf": `
            variable "environment" {}
            output "name" {
              value = "api-\${var.environment}"
            }
          `,
      },
    },
    {
      files: {
        "main.tf": `
            module "network" { source = "./network" }
            output "vpc" { value = module.network.id }
          `,
        "network/main.tf": `output "vpc_id" { value = "vpc-1" }`,
      },
      fixed: {
        "main.tf": `
            module "network" { source = "./network" }
            output "vpc" { value = module.network.vpc_id }
          `,
      },
    },
    { files: opening("rule"), fixed: opening("ingress") },
    { files: remote("vpc_id"), fixed: remote("outputs.vpc_id") },
    { files: providing("aws.edge") },
    { files: disk("sise"), fixed: disk("size") },
    { files: { "main.tf": `output "zone" { value = try(local.zone, "a") }` } },
  ],
  passes: [
    remote("workspace"),
    providing("aws"),
    {
      "main.tf": `
          resource "aws_security_group" "web" {
            provider = aws.edge
            dynamic "ingress" {
              for_each = [80, 443]
              iterator = port
              content { from_port = port.value }
            }
            lifecycle { ignore_changes = [tags] }
          }
        `,
    },
  ],
};
