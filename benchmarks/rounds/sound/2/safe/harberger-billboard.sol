// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Self-assessed billboard. The holder pays 10% a year of the declared price to the treasury,
// can be bought out by anybody at that price, and loses the board when the tax deposit runs out.
contract HarbergerBillboard {
    address public immutable treasury = msg.sender;
    address public holder;
    uint256 public price;
    uint256 public deposit;
    uint256 public taxedAt;
    bytes32 public advert;
    mapping(address => uint256) public credit;

    function collect() public {
        uint256 due = (price * (block.timestamp - taxedAt) + 3650 days - 1) / 3650 days;
        taxedAt = block.timestamp;
        if (due >= deposit) {
            due = deposit;
            delete holder;
            delete price;
            delete advert;
        }
        deposit -= due;
        credit[treasury] += due;
    }

    function buy(uint256 maxPrice, uint128 newPrice, bytes32 newAdvert) external payable {
        collect();
        require(price <= maxPrice && newPrice >= 0.01 ether, "bad price");
        require(msg.value >= price + newPrice / 100, "deposit too small");
        if (holder != address(0)) credit[holder] += price + deposit;
        deposit = msg.value - price;
        holder = msg.sender;
        price = newPrice;
        advert = newAdvert;
    }

    function topUp() external payable {
        collect();
        require(msg.sender == holder, "not holder");
        deposit += msg.value;
    }

    function relinquish() external {
        collect();
        require(msg.sender == holder, "not holder");
        credit[msg.sender] += deposit;
        delete deposit;
        delete holder;
        delete price;
        delete advert;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
