// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract InvoiceExchange {
    struct Invoice {
        address holder;
        address debtor;
        uint256 face;
        uint256 dueAt;
        uint256 ask;
        bool acknowledged;
        bool paid;
    }

    IERC20 public immutable usd;
    address public immutable treasury;
    uint256 public constant FEE_BPS = 25;
    Invoice[] public invoices;
    mapping(address => uint256) public proceeds;

    event Issued(uint256 indexed id, bytes32 document);
    event Sold(uint256 indexed id, address buyer, uint256 price);

    constructor(IERC20 usd_, address treasury_) {
        usd = usd_;
        treasury = treasury_;
    }

    function issue(address debtor, uint256 face, uint256 dueAt, bytes32 document) external {
        require(debtor != msg.sender && face > 0 && dueAt > block.timestamp, "input");
        invoices.push(Invoice(msg.sender, debtor, face, dueAt, 0, false, false));
        emit Issued(invoices.length - 1, document);
    }

    function acknowledge(uint256 id) external {
        require(invoices[id].debtor == msg.sender, "not debtor");
        invoices[id].acknowledged = true;
    }

    function setAsk(uint256 id, uint256 ask) external {
        Invoice storage inv = invoices[id];
        require(inv.holder == msg.sender, "not holder");
        require(inv.acknowledged && !inv.paid, "state");
        inv.ask = ask;
    }

    function purchase(uint256 id, uint256 maxPrice) external {
        Invoice storage inv = invoices[id];
        uint256 price = inv.ask;
        require(price > 0 && !inv.paid && block.timestamp < inv.dueAt, "not for sale");
        require(price <= maxPrice, "price");
        uint256 fee = price * FEE_BPS / 10_000;
        proceeds[inv.holder] += price - fee;
        proceeds[treasury] += fee;
        inv.holder = msg.sender;
        inv.ask = 0;
        require(usd.transferFrom(msg.sender, address(this), price), "transfer");
        emit Sold(id, msg.sender, price);
    }

    function pay(uint256 id) external {
        Invoice storage inv = invoices[id];
        require(inv.debtor == msg.sender && inv.acknowledged && !inv.paid, "state");
        inv.paid = true;
        proceeds[inv.holder] += inv.face;
        require(usd.transferFrom(msg.sender, address(this), inv.face), "transfer");
    }

    function withdraw(address to) external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        require(usd.transfer(to, amount), "transfer");
    }
}
