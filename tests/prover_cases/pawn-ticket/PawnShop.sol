// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

/// Peer-to-peer pawn loans. No oracle: repay on time or the lender keeps the item.
contract PawnShop {
    struct Ticket { address borrower; address lender; uint256 item; uint256 principal; uint256 payoff; uint256 due; }
    IERC721 public immutable nft;
    mapping(uint256 => Ticket) public tickets;
    uint256 public count;
    mapping(address => uint256) public till;

    constructor(IERC721 nft_) {
        nft = nft_;
    }

    function pawn(uint256 item, uint256 principal, uint256 payoff) external returns (uint256 id) {
        require(principal > 0 && payoff >= principal, "bad terms");
        id = ++count;
        tickets[id] = Ticket(msg.sender, address(0), item, principal, payoff, block.timestamp + 3 days);
        nft.transferFrom(msg.sender, address(this), item);
    }

    function lend(uint256 id) external payable {
        Ticket storage t = tickets[id];
        require(t.lender == address(0) && block.timestamp < t.due && msg.value == t.principal, "unavailable");
        t.lender = msg.sender;
        t.due = block.timestamp + 30 days;
        till[t.borrower] += msg.value;
    }

    function redeem(uint256 id) external payable {
        Ticket memory t = tickets[id];
        require(msg.sender == t.borrower, "not borrower");
        require(msg.value == (t.lender == address(0) ? 0 : t.payoff), "wrong payoff");
        delete tickets[id];
        till[t.lender] += msg.value;
        nft.transferFrom(address(this), msg.sender, t.item);
    }

    function foreclose(uint256 id) external {
        Ticket memory t = tickets[id];
        require(msg.sender == t.lender && block.timestamp > t.due, "not in default");
        delete tickets[id];
        nft.transferFrom(address(this), msg.sender, t.item);
    }

    function draw() external {
        uint256 amount = till[msg.sender];
        require(amount > 0, "nothing due");
        till[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "payment failed");
    }
}
