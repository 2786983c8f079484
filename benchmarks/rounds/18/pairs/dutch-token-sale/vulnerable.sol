// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Descending price sale in which every bidder pays the final clearing price.
contract DutchSale {
    using SafeERC20 for IERC20;

    struct Bid {
        uint256 quantity;
        uint256 paid;
    }

    IERC20 public immutable saleToken;
    IERC20 public immutable payToken;
    address public immutable issuer;
    uint256 public immutable startPrice;
    uint256 public immutable floorPrice;
    uint256 public immutable duration;

    uint256 public startTime;
    uint256 public supply;
    uint256 public sold;
    uint256 public committed;
    uint256 public clearingPrice;
    bool public proceedsWithdrawn;
    mapping(address => Bid) public bids;

    event BidPlaced(address indexed bidder, uint256 quantity, uint256 price);
    event Finalized(uint256 clearingPrice, uint256 committed);

    constructor(IERC20 sale, IERC20 pay, uint256 startPrice_, uint256 floorPrice_, uint256 duration_) {
        require(sale != pay && startPrice_ > floorPrice_ && floorPrice_ > 0 && duration_ > 0, "bad terms");
        saleToken = sale;
        payToken = pay;
        issuer = msg.sender;
        startPrice = startPrice_;
        floorPrice = floorPrice_;
        duration = duration_;
    }

    function start(uint256 amount) external {
        require(msg.sender == issuer && startTime == 0 && amount > 0, "cannot start");
        startTime = block.timestamp;
        supply = amount;
        saleToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function currentPrice() public view returns (uint256) {
        uint256 elapsed = block.timestamp - startTime;
        if (elapsed >= duration) return floorPrice;
        return startPrice - (startPrice - floorPrice) * elapsed / duration;
    }

    function bid(uint256 quantity) external {
        require(startTime != 0 && clearingPrice == 0 && block.timestamp < startTime + duration, "not live");
        if (quantity > supply - sold) quantity = supply - sold;
        require(quantity > 0, "zero quantity");
        uint256 price = currentPrice();
        uint256 cost = _cost(quantity, price);
        bids[msg.sender].quantity += quantity;
        bids[msg.sender].paid += cost;
        sold += quantity;
        committed += cost;
        if (sold == supply) _finalize(price);
        payToken.safeTransferFrom(msg.sender, address(this), cost);
        emit BidPlaced(msg.sender, quantity, price);
    }

    function finalize() external {
        require(startTime != 0 && clearingPrice == 0 && block.timestamp >= startTime + duration, "cannot finalize");
        _finalize(floorPrice);
    }

    function claim() external {
        require(clearingPrice != 0, "not final");
        Bid memory b = bids[msg.sender];
        require(b.quantity > 0, "no bid");
        delete bids[msg.sender];
        uint256 rebate = b.paid - _cost(b.quantity, clearingPrice);
        if (rebate > 0) payToken.safeTransfer(msg.sender, rebate);
        saleToken.safeTransfer(msg.sender, b.quantity);
    }

    function withdrawProceeds() external {
        require(msg.sender == issuer, "not issuer");
        require(clearingPrice != 0 && !proceedsWithdrawn, "unavailable");
        proceedsWithdrawn = true;
        payToken.safeTransfer(issuer, committed);
        if (sold < supply) saleToken.safeTransfer(issuer, supply - sold);
    }

    function _finalize(uint256 price) internal {
        clearingPrice = price;
        emit Finalized(price, committed);
    }

    function _cost(uint256 quantity, uint256 price) internal pure returns (uint256) {
        return (quantity * price + 1e18 - 1) / 1e18;
    }
}
