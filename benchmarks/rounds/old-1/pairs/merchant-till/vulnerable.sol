pragma solidity ^0.4.24;

contract MerchantTill {
	address public shopkeeper;
	mapping (uint => uint) public invoiceAmount;
	mapping (uint => address) public paidBy;
	uint public nextInvoice = 1000;

	event Paid(uint invoice, address customer);
	event Spent(address to, uint amount, string memo);

	function MerchantTill() {
		shopkeeper = msg.sender;
	}

	modifier onlyShop() {
		if (tx.origin != shopkeeper) throw;
		_;
	}

	function newInvoice(uint amount) onlyShop returns (uint) {
		invoiceAmount[nextInvoice] = amount;
		return nextInvoice++;
	}

	function pay(uint invoice) payable {
		if (msg.value == 0 || msg.value != invoiceAmount[invoice]) throw;
		if (paidBy[invoice] != 0) throw;
		paidBy[invoice] = msg.sender;
		Paid(invoice, msg.sender);
	}

	function paySupplier(address to, uint amount, string memo) onlyShop {
		if (!to.send(amount)) throw;
		Spent(to, amount, memo);
	}
}
