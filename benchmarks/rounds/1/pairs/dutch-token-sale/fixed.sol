// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Descending-price sale in which every buyer pays the same final price.
contract DutchSale is ReentrancyGuard {
    using SafeERC20 for IERC20;

    IERC20 public immutable token;
    address public immutable seller;
    uint256 public immutable supply;
    uint256 public immutable startPrice;
    uint256 public immutable floorPrice;
    uint256 public immutable duration;

    uint256 public startsAt;
    uint256 public raised;
    bool public swept;
    mapping(address => uint256) public committed;

    constructor(IERC20 token_, uint256 supply_, uint256 start_, uint256 floor_, uint256 duration_) {
        require(start_ > floor_ && floor_ > 0 && duration_ > 0 && supply_ > 0, "bad config");
        token = token_;
        seller = msg.sender;
        supply = supply_;
        startPrice = start_;
        floorPrice = floor_;
        duration = duration_;
    }

    function begin() external {
        require(msg.sender == seller && startsAt == 0, "not allowed");
        startsAt = block.timestamp;
        token.safeTransferFrom(msg.sender, address(this), supply);
    }

    function curvePrice() public view returns (uint256) {
        uint256 elapsed = block.timestamp - startsAt;
        if (elapsed >= duration) return floorPrice;
        return startPrice - (startPrice - floorPrice) * elapsed / duration;
    }

    function demandPrice() public view returns (uint256) {
        return (raised * 1e18 + supply - 1) / supply;
    }

    function clearingPrice() public view returns (uint256) {
        uint256 demand = demandPrice();
        return demand > curvePrice() ? demand : curvePrice();
    }

    function finished() public view returns (bool) {
        return startsAt != 0 && (block.timestamp >= startsAt + duration || demandPrice() >= curvePrice());
    }

    function commit() external payable nonReentrant {
        require(startsAt != 0 && !finished(), "not live");
        uint256 room = supply * curvePrice() / 1e18 - raised;
        uint256 amount = msg.value < room ? msg.value : room;
        committed[msg.sender] += amount;
        raised += amount;
        if (msg.value > amount) _send(msg.sender, msg.value - amount);
    }

    function claim() external nonReentrant returns (uint256 amount) {
        require(finished(), "not finished");
        amount = committed[msg.sender] * 1e18 / clearingPrice();
        committed[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }

    function sweep() external nonReentrant {
        require(msg.sender == seller && finished() && !swept, "not allowed");
        swept = true;
        uint256 sold = raised * 1e18 / clearingPrice();
        if (sold < supply) token.safeTransfer(seller, supply - sold);
        _send(seller, raised);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
