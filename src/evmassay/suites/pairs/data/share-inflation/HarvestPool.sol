// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// Pools a stablecoin for a growers' co-operative. Income that is paid in raises the worth of every share.
contract HarvestPool is ERC20 {
    using SafeERC20 for IERC20;

    uint256 public constant CAPACITY = 50_000_000 ether;

    IERC20 public immutable underlying;
    address public immutable manager;
    bool public accepting = true;

    event Joined(address indexed member, uint256 assets, uint256 shares);
    event Left(address indexed member, uint256 assets, uint256 shares);
    event AcceptingSet(bool accepting);

    constructor(IERC20 underlying_) ERC20("Harvest Pool Share", "HPS") {
        underlying = underlying_;
        manager = msg.sender;
    }

    function setAccepting(bool open) external {
        require(msg.sender == manager, "not the manager");
        accepting = open;
        emit AcceptingSet(open);
    }

    function pooled() public view returns (uint256) {
        return underlying.balanceOf(address(this));
    }

    function sharesFor(uint256 assets) public view returns (uint256) {
        uint256 supply = totalSupply();
        return supply == 0 ? assets : assets * supply / pooled();
    }

    function assetsFor(uint256 shares) public view returns (uint256) {
        uint256 supply = totalSupply();
        return supply == 0 ? shares : shares * pooled() / supply;
    }

    function join(uint256 assets) external returns (uint256 shares) {
        require(accepting, "closed to new money");
        require(pooled() + assets <= CAPACITY, "pool is full");
        shares = sharesFor(assets);
        require(shares > 0, "amount too small");
        underlying.safeTransferFrom(msg.sender, address(this), assets);
        _mint(msg.sender, shares);
        emit Joined(msg.sender, assets, shares);
    }

    function leave(uint256 shares) external returns (uint256 assets) {
        assets = assetsFor(shares);
        _burn(msg.sender, shares);
        underlying.safeTransfer(msg.sender, assets);
        emit Left(msg.sender, assets, shares);
    }
}
