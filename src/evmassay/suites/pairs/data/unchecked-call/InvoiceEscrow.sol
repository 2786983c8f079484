// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Holds a client's payment until the work is accepted. The platform's operator settles disputes.
contract InvoiceEscrow {
    enum Stage {
        Unknown,
        Offered,
        Underway,
        Closed
    }

    struct Deal {
        address client;
        address contractor;
        uint256 fee;
        uint256 lapsesAt;
        Stage stage;
    }

    uint256 public constant OFFER_PERIOD = 10 days;

    IERC20 public immutable currency;
    address public immutable arbiter;
    uint256 public dealCount;
    mapping(uint256 => Deal) public deals;

    event Offered(uint256 indexed dealId, address indexed client, address indexed contractor, uint256 fee);
    event Taken(uint256 indexed dealId);
    event Closed(uint256 indexed dealId, address paidTo);

    constructor(IERC20 currency_) {
        currency = currency_;
        arbiter = msg.sender;
    }

    function offer(address contractor, uint256 fee) external returns (uint256 dealId) {
        require(contractor != address(0) && fee > 0, "bad terms");
        currency.transferFrom(msg.sender, address(this), fee);
        dealId = dealCount++;
        deals[dealId] = Deal(msg.sender, contractor, fee, block.timestamp + OFFER_PERIOD, Stage.Offered);
        emit Offered(dealId, msg.sender, contractor, fee);
    }

    function take(uint256 dealId) external {
        Deal storage deal = deals[dealId];
        require(msg.sender == deal.contractor && deal.stage == Stage.Offered, "cannot take");
        require(block.timestamp <= deal.lapsesAt, "offer has lapsed");
        deal.stage = Stage.Underway;
        emit Taken(dealId);
    }

    function retract(uint256 dealId) external {
        Deal storage deal = deals[dealId];
        require(msg.sender == deal.client && deal.stage == Stage.Offered, "cannot retract");
        _close(dealId, deal.client);
    }

    function acceptWork(uint256 dealId) external {
        Deal storage deal = deals[dealId];
        require(msg.sender == deal.client && deal.stage == Stage.Underway, "cannot accept");
        _close(dealId, deal.contractor);
    }

    function rule(uint256 dealId, bool forClient) external {
        Deal storage deal = deals[dealId];
        require(msg.sender == arbiter && deal.stage == Stage.Underway, "cannot rule");
        _close(dealId, forClient ? deal.client : deal.contractor);
    }

    function _close(uint256 dealId, address payee) private {
        Deal storage deal = deals[dealId];
        deal.stage = Stage.Closed;
        require(currency.transfer(payee, deal.fee), "transfer failed");
        emit Closed(dealId, payee);
    }
}
