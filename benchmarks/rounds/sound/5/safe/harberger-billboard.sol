// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A billboard that is always for sale at its holder's own price, which is taxed at 20% a year.
/// A holder whose tax deposit runs out loses the billboard. Each purchase also costs 1% of the
/// new price, so dodging a buyer by selling to oneself is not free.
contract HarbergerBillboard {
    uint256 public constant MIN_PRICE = 0.01 ether;
    address public immutable treasury = msg.sender;
    address public holder;
    uint256 public price;
    uint256 public taxDeposit;
    uint256 public taxedAt;
    string public message;
    mapping(address => uint256) public credit;

    function collectTax() public {
        uint256 due = (price * (block.timestamp - taxedAt)) / (5 * 365 days);
        taxedAt = block.timestamp;
        if (holder == address(0)) return;
        if (due >= taxDeposit) {
            due = taxDeposit;
            holder = address(0);
            price = 0;
            delete message;
        }
        taxDeposit -= due;
        credit[treasury] += due;
    }

    /// The buyer names the exact price it expects, so a change of price cannot eat its deposit.
    function buy(uint256 expectedPrice, uint256 newPrice, string calldata text) external payable {
        collectTax();
        require(price == expectedPrice, "price moved");
        require(newPrice >= MIN_PRICE && newPrice <= 1e6 ether && bytes(text).length <= 140, "terms");
        uint256 duty = newPrice / 100;
        require(msg.value >= price + duty + newPrice / 100, "underpaid");
        credit[treasury] += duty;
        if (holder != address(0)) credit[holder] += price + taxDeposit;
        taxDeposit = msg.value - price - duty;
        holder = msg.sender;
        price = newPrice;
        message = text;
    }

    function topUp() external payable {
        collectTax();
        require(msg.sender == holder, "not holder");
        taxDeposit += msg.value;
    }

    function abandon() external {
        collectTax();
        require(msg.sender == holder, "not holder");
        credit[holder] += taxDeposit;
        holder = address(0);
        price = 0;
        taxDeposit = 0;
        delete message;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
