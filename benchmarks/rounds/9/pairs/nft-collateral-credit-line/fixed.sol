// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

interface IFloorOracle {
    /// @return Time-weighted floor in units of the loan asset. Reverts when stale.
    function floorPrice() external view returns (uint256);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract CollectibleCredit {
    using SafeTransfer for IERC20;

    uint256 public constant BORROW_BPS = 4_000;
    uint256 public constant LIQUIDATION_BPS = 6_000;
    uint256 public constant FEE_BPS = 100;
    IERC20 public immutable asset;
    IERC721 public immutable collection;
    IFloorOracle public immutable oracle;
    address public immutable lender;
    mapping(uint256 => address) public pledgorOf;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debtOf;
    mapping(address => uint256) public surplus;

    constructor(IERC20 asset_, IERC721 collection_, IFloorOracle oracle_) {
        asset = asset_;
        collection = collection_;
        oracle = oracle_;
        lender = msg.sender;
    }

    function pledge(uint256 id) external {
        collection.transferFrom(msg.sender, address(this), id);
        pledgorOf[id] = msg.sender;
        pledged[msg.sender] += 1;
    }

    /// @dev Loans are drawn from, and repaid to, the lender's wallet.
    function borrow(uint256 amount) external {
        debtOf[msg.sender] += amount + (amount * FEE_BPS + 9_999) / 10_000;
        require(debtOf[msg.sender] <= _limit(pledged[msg.sender], BORROW_BPS), "limit");
        asset.safeTransferFrom(lender, msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debtOf[msg.sender] -= amount;
        asset.safeTransferFrom(msg.sender, lender, amount);
    }

    function withdraw(uint256 id, address to) external {
        require(pledgorOf[id] == msg.sender, "not pledgor");
        uint256 debt = debtOf[msg.sender];
        require(debt == 0 || debt <= _limit(pledged[msg.sender] - 1, BORROW_BPS), "limit");
        delete pledgorOf[id];
        pledged[msg.sender] -= 1;
        collection.safeTransferFrom(address(this), to, id);
    }

    function liquidate(uint256 id, uint256 maxPrice) external {
        address user = pledgorOf[id];
        require(user != address(0) && debtOf[user] > _limit(pledged[user], LIQUIDATION_BPS), "healthy");
        uint256 price = oracle.floorPrice() * 90 / 100;
        require(price <= maxPrice, "price");
        uint256 repaid = price < debtOf[user] ? price : debtOf[user];
        delete pledgorOf[id];
        pledged[user] -= 1;
        debtOf[user] -= repaid;
        surplus[user] += price - repaid;
        asset.safeTransferFrom(msg.sender, address(this), price);
        asset.safeTransfer(lender, repaid);
        collection.transferFrom(address(this), msg.sender, id);
    }

    function claimSurplus() external {
        require(debtOf[msg.sender] == 0, "debt open");
        uint256 amount = surplus[msg.sender];
        surplus[msg.sender] = 0;
        asset.safeTransfer(msg.sender, amount);
    }

    function _limit(uint256 count, uint256 bps) internal view returns (uint256) {
        return count * oracle.floorPrice() * bps / 10_000;
    }
}
