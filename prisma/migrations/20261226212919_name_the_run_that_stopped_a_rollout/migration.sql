-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "execution_id" TEXT;
