// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface IFloorOracle {
    /// @return Floor price in loan-token units. Reverts when stale.
    function floor() external view returns (uint256);
}

/// @notice Revolving credit against NFTs of one collection, funded by a treasury.
contract CreditLine {
    using SafeTransfer for IERC20;

    uint256 public constant BORROW_PCT = 40;
    uint256 public constant LIQUIDATE_PCT = 70;
    IERC721 public immutable collection;
    IERC20 public immutable usdc;
    IFloorOracle public immutable oracle;
    address public immutable treasury;

    mapping(uint256 => address) public pledgedBy;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;
    mapping(address => uint256) public surplus;
    uint256 public totalSurplus;

    constructor(IERC721 collection_, IERC20 usdc_, IFloorOracle oracle_) {
        collection = collection_;
        usdc = usdc_;
        oracle = oracle_;
        treasury = msg.sender;
    }

    function pledge(uint256 id) external {
        collection.transferFrom(msg.sender, address(this), id);
        pledgedBy[id] = msg.sender;
        pledged[msg.sender] += 1;
    }

    function withdraw(uint256 id) external {
        require(pledgedBy[id] == msg.sender, "not yours");
        require(debt[msg.sender] == 0 || debt[msg.sender] <= _limit(pledged[msg.sender] - 1, BORROW_PCT), "limit");
        delete pledgedBy[id];
        pledged[msg.sender] -= 1;
        collection.safeTransferFrom(address(this), msg.sender, id);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= _limit(pledged[msg.sender], BORROW_PCT), "limit");
        _lend(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debt[msg.sender] -= amount;
        usdc.pull(msg.sender, amount);
    }

    /// @notice Buys one NFT of an unhealthy borrower at 90% of the floor.
    function liquidate(uint256 id, uint256 maxPrice) external {
        address borrower = pledgedBy[id];
        require(debt[borrower] > _limit(pledged[borrower], LIQUIDATE_PCT), "healthy");
        uint256 price = _limit(1, 90);
        require(price <= maxPrice, "price");
        uint256 repaid = price < debt[borrower] ? price : debt[borrower];
        delete pledgedBy[id];
        pledged[borrower] -= 1;
        debt[borrower] -= repaid;
        surplus[borrower] += price - repaid;
        totalSurplus += price - repaid;
        usdc.pull(msg.sender, price);
        collection.transferFrom(address(this), msg.sender, id);
    }

    function claimSurplus() external {
        uint256 amount = surplus[msg.sender];
        surplus[msg.sender] = 0;
        totalSurplus -= amount;
        usdc.push(msg.sender, amount);
    }

    function defund(uint256 amount) external {
        require(msg.sender == treasury, "not treasury");
        _lend(treasury, amount);
    }

    function _lend(address to, uint256 amount) internal {
        require(usdc.balanceOf(address(this)) >= totalSurplus + amount, "liquidity");
        usdc.push(to, amount);
    }

    function _limit(uint256 count, uint256 pct) internal view returns (uint256) {
        return count * oracle.floor() * pct / 100;
    }
}
